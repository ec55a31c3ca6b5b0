// Other tools' markup that Jupyter would print as it is typed. Exports put standard Markdown in its place.
import type { Root } from 'mdast'

/** `shown` stands for the source from one offset to another. */
export type Respelling = [from: number, to: number, shown: string]

declare module 'mdast' {
  interface RootData {
    /** Those of one group make sense only together, as the two ends of a formula do. */
    respellings?: Respelling[][]
  }
}

export function respell(tree: Root, ...group: Respelling[]): void {
  tree.data ??= {}
  tree.data.respellings ??= []
  tree.data.respellings.push(group)
}
