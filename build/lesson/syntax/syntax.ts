import type { Extension as TreeExtension } from 'mdast-util-from-markdown'
import type { Extension } from 'micromark-util-types'

/** A piece of syntax: how to find its tokens, and how to make nodes of them. */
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

/** The code by which micromark knows a character. */
export function code(character: string): number {
  return character.charCodeAt(0)
}

/** Whether micromark's `value` is a character that matches `pattern`. White space and the end have codes below 1. */
export function matches(value: number | null, pattern: RegExp): boolean {
  return value !== null && value > 0 && pattern.test(String.fromCharCode(value))
}
