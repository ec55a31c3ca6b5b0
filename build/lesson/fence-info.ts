import type { Code } from 'mdast'

export interface FenceInfo {
  /** In lower case. */
  language: string
  isCell: boolean
  /** The bare words after the language: `wrong`, `starter`. */
  words: string[]
  /** The names before an `=`. */
  attributes: string[]
}

/** Reads what follows the backticks, as other tools write it too: `{ts}`, `ts{1,3}`, `ts title="x.ts"`, `ts:x.ts`. */
export function fenceInfo({ lang, meta }: Pick<Code, 'lang' | 'meta'>): FenceInfo {
  const info = `${lang ?? ''} ${meta ?? ''}`.toLowerCase().replace(/^\{code-(?:cell|block)\}\s*/, '.')
  const [, dot, language = '', rest = ''] = /^\{?\s*(\.?)([\w+#-]*)(?:[.:]\S*)?(.*)/.exec(info) ?? []
  const words: string[] = []
  const attributes: string[] = []
  for (const [, word = '', equals] of rest.matchAll(
    /"[^"]*"|'[^']*'|\[[^\]]*\]|([\w.-]+)(\s*=\s*(?:"[^"]*"|'[^']*'|[^\s,}]*))?/g,
  )) {
    if (word) (equals ? attributes : words).push(word)
  }
  return { language, isCell: !dot && (language === 'ts' || language === 'typescript'), words, attributes }
}
