import { outside } from './guard.ts'

export const urlReference: RegExp = /url\(\s*['"]?#([^'")]*?)['"]?\s*\)/gi

/** Renames a figure's ids to `name:1`, `name:2`… Neither a name nor a heading's id has a colon, so none can collide. */
export class Ids {
  readonly #figure: string
  readonly #renamed = new Map<string, string>()
  readonly #defined = new Set<string>()

  constructor(figure: string) {
    this.#figure = figure
  }

  /** `undefined` for an id that was defined before: references find the first. */
  define(id: string): string | undefined {
    if (this.#defined.has(id)) return undefined
    this.#defined.add(id)
    return this.refer(id)
  }

  refer(id: string): string {
    const renamed = this.#renamed.get(id) ?? `${this.#figure}:${this.#renamed.size + 1}`
    this.#renamed.set(id, renamed)
    return renamed
  }

  /** An id that the figure does not define would be looked for in the page. */
  checkAllDefined(): void {
    for (const id of this.#renamed.keys()) if (!this.#defined.has(id)) throw outside(`#${id}`)
  }
}
