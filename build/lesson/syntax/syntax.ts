import type { Handle, Extension as TreeExtension } from 'mdast-util-from-markdown'
import { markdownLineEnding } from 'micromark-util-character'
import type { Code, Effects, Extension, State, TokenType } from 'micromark-util-types'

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

export const endsLine = (next: Code): boolean => next === null || markdownLineEnding(next)

/** Consumes one character as a token of its own. */
export function consumeAs(effects: Effects, type: TokenType, next: Code): void {
  effects.enter(type)
  effects.consume(next)
  effects.exit(type)
}

/** A state that consumes the rest of the line, exits the tokens of `types`, and goes on with `after`. */
export function restOfLine(effects: Effects, types: TokenType[], after: State): State {
  return function rest(next) {
    if (endsLine(next)) {
      for (const type of types) effects.exit(type)
      return after(next)
    }
    effects.consume(next)
    return rest
  }
}

/** The exit handler for a token whose enter handler has opened a node. */
export const closeNode: Handle = function (token) {
  this.exit(token)
}
