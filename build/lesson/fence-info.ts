import type { Code } from 'mdast'
import { type Source, sourceOf } from './places.ts'

export const verdicts = ['wrong', 'right'] as const

/** Other tools draw these. */
export const diagramLanguages = ['mermaid', 'plantuml']

export interface FenceInfo {
  /** In lower case. */
  language: string
  /** Whether it is TypeScript that runs, unless it has a `verdict`. */
  isCell: boolean
  verdict?: (typeof verdicts)[number]
  /** The bare words after the language: `wrong`, `starter`. */
  words: string[]
  /** Those with an `=`, and their values as typed. */
  attributes: Map<string, string>
  /** Whether it has Pandoc's `{.name}`, which shows code just as it is typed. */
  isVerbatim: boolean
}

/** Parses a fence's info string, as other tools write it too: `{ts}`, `ts{1,3}`, `ts title="x.ts"`, `ts:x.ts`. */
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
  const verdict = verdicts.find((word) => words.includes(word))
  return { language, isCell, verdict, words, attributes, isVerbatim: /^\{\s*\./.test(typed) }
}

/** The backticks or tildes that open a code block. Indented code has none. */
export function fenceMarker(node: Code, source: Source): string | undefined {
  return /^(?:`+|~+)/.exec(sourceOf(source, node))?.[0]
}
