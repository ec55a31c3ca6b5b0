import type { Extension as TreeExtension } from 'mdast-util-from-markdown'
import type { Extension } from 'micromark-util-types'

/** A micromark extension that finds tokens, and a from-markdown extension that makes AST nodes of them. */
export type Syntax = [Extension, TreeExtension]

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    placeholder: 'placeholder'
    figureReference: 'figureReference'
    languageMark: 'languageMark'
    inlineFormula: 'inlineFormula'
    formula: 'formula'
    formulaLine: 'formulaLine'
    blockFence: 'blockFence'
    blockFenceHead: 'blockFenceHead'
    blockFenceLabel: 'blockFenceLabel'
    blockFenceRest: 'blockFenceRest'
    description: 'description'
    descriptionPrefix: 'descriptionPrefix'
    lookahead: 'lookahead'
  }
}

/** A character's code, as micromark passes it. */
export function code(character: string): number {
  return character.charCodeAt(0)
}

/** Whether micromark's `value` is a character that matches `pattern`. White space and the end have codes below 1. */
export function matches(value: number | null, pattern: RegExp): boolean {
  return value !== null && value > 0 && pattern.test(String.fromCharCode(value))
}
