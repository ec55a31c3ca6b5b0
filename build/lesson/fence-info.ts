import type { Code } from 'mdast'
import { type HidingOption, hiddenByOption, hiddenByTag } from './lint/hiding.ts'

export interface FenceInfo {
  /** In lower case. */
  language: string
  isCell: boolean
  /** The bare words after the language: `wrong`, `starter`. */
  words: string[]
  /** Those with an `=`, and their values as typed. */
  attributes: Map<string, string>
  /** Whether it has Pandoc's `{.name}`, which shows code just as it is typed. */
  isVerbatim: boolean
}

/** Reads what follows the backticks, as other tools write it too: `{ts}`, `ts{1,3}`, `ts title="x.ts"`, `ts:x.ts`. */
export function fenceInfo({ lang, meta }: Pick<Code, 'lang' | 'meta'>): FenceInfo {
  const typed = `${lang ?? ''} ${meta ?? ''}`.toLowerCase()
  const info = typed.replace(/^\{code-(?:cell|block)\}\s*/, '.')
  const [, dot, language = '', rest = ''] = /^\{?\s*(\.?)([\w+#-]*)(?:[.:]\S*)?(.*)/.exec(info) ?? []
  const words: string[] = []
  const attributes = new Map<string, string>()
  for (const [, word, value] of rest.matchAll(
    /"[^"]*"|'[^']*'|\[[^[\]]*\]|([\w.-]+)(?:\s*=\s*("[^"]*"|'[^']*'|\[[^[\]]*\]|[^\s,}]*))?/g,
  )) {
    if (word && value === undefined) words.push(word)
    else if (word) attributes.set(word, value ?? '')
  }
  const isCell = !dot && (language === 'ts' || language === 'typescript')
  return { language, isCell, words, attributes, isVerbatim: /^\{\s*\./.test(typed) }
}

/** What follows the backticks asks to hide: `echo=FALSE`, `hide`, `{.hidden}`, `tags=["remove-input"]`, `ts:hide`. */
export function hidingInInfo(node: Pick<Code, 'lang' | 'meta'>): { word: string; option: HidingOption }[] {
  const { language, words, attributes } = fenceInfo(node)
  const suffix = node.lang?.replace(/^\w+[-:.]|.*/, '') ?? ''
  return [
    ...[language, suffix, ...words].map((word) => ({ word, option: hiddenByTag(word) })),
    ...[...attributes].map(([word, value]) => ({ word, option: hiddenByOption(word, value) })),
  ].flatMap(({ word, option }) => (option ? { word, option } : []))
}
