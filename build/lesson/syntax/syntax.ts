import type { Nodes } from 'mdast'
import type { Handle, Extension as TreeExtension } from 'mdast-util-from-markdown'
import { markdownLineEnding } from 'micromark-util-character'
import type {
  Code,
  Construct,
  Effects,
  Extension,
  State,
  TokenizeContext,
  Tokenizer,
  TokenType,
} from 'micromark-util-types'

/** A micromark extension that finds tokens, and a from-markdown extension that makes AST nodes of them. */
export type Syntax = [Extension, TreeExtension]

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    placeholder: 'placeholder'
    crossReference: 'crossReference'
    languageMark: 'languageMark'
    inlineFormula: 'inlineFormula'
    formula: 'formula'
    otherFormula: 'otherFormula'
    otherInlineFormula: 'otherInlineFormula'
    formulaLine: 'formulaLine'
    blockFence: 'blockFence'
    blockFenceLabel: 'blockFenceLabel'
    bracket: 'bracket'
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

/** A construct that is a part of another, for `effects.attempt` and `effects.check`. */
export const partial = (tokenize: Tokenizer): Construct => ({ partial: true, tokenize })

/** Makes the states that tokenizers have in common. Each does its step, and goes on with `after`. */
export class Steps {
  readonly #effects: Effects

  constructor(effects: Effects) {
    this.#effects = effects
  }

  enter(types: TokenType[], after: State): State {
    return (next) => {
      for (const type of types) this.#effects.enter(type)
      return after(next)
    }
  }

  exit(types: TokenType[], after: State): State {
    return (next) => {
      for (const type of types) this.#effects.exit(type)
      return after(next)
    }
  }

  /** Consumes one character as a token of its own. */
  token(type: TokenType, after: State): State {
    return (next) => {
      this.#effects.enter(type)
      this.#effects.consume(next)
      this.#effects.exit(type)
      return after
    }
  }

  /** Consumes characters for as long as they pass `test`. */
  many(test: (next: Code) => boolean, after: State): State {
    const more: State = (next) => {
      if (!test(next)) return after(next)
      this.#effects.consume(next)
      return more
    }
    return more
  }

  /** Consumes `text`, or goes on with `otherwise` at the first character that differs. The state serves only once. */
  text(text: string, after: State, otherwise: State): State {
    let size = 0
    const more: State = (next) => {
      if (next !== text.charCodeAt(size++)) return otherwise(next)
      this.#effects.consume(next)
      return size < text.length ? more : after
    }
    return more
  }

  /** Consumes the line up to `offset` of the source. */
  upTo(context: TokenizeContext, offset: number, after: State): State {
    return this.many((next) => !endsLine(next) && context.now().offset < offset, after)
  }

  /** Consumes the rest of the line, and exits the tokens of `types`. */
  restOfLine(types: TokenType[], after: State): State {
    return this.many((next) => !endsLine(next), this.exit(types, after))
  }
}

/** The exit handler for a token whose enter handler has opened a node. */
export const closeNode: Handle = function (token) {
  this.exit(token)
}

/** The exit handler for a token whose text becomes a node without children. */
export function leafNode(nodeOf: (value: string) => Nodes): Handle {
  return function (token) {
    this.enter(nodeOf(this.sliceSerialize(token)), token)
    this.exit(token)
  }
}
