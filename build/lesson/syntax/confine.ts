import type { Construct, ConstructRecord, Extension, TokenizeContext } from 'micromark-util-types'

/**
 * Keeps some constructs to the stretches of a source in which they could start. Tables are otherwise tried on every
 * line, and addresses at every word, which together take as long as all other parsing.
 */
export class Confinement {
  readonly #stretches: RegExp
  /** By offset. It is unset between parses, since a plugin may use the constructs on text of its own. */
  #isAllowed: Uint8Array | undefined

  constructor(stretches: RegExp) {
    this.#stretches = stretches
  }

  applyTo({ flow = {}, text = {} }: Extension): Extension {
    const confined = (record: ConstructRecord): ConstructRecord =>
      Object.fromEntries(
        Object.entries(record).map(([code, constructs = []]) => [
          code,
          [constructs].flat().map((one) => this.#confine(one)),
        ]),
      )
    return { flow: confined(flow), text: confined(text) }
  }

  during<Result>(source: string, parse: () => Result): Result {
    const isAllowed = new Uint8Array(source.length)
    for (const { index, 0: found } of source.matchAll(this.#stretches)) isAllowed.fill(1, index, index + found.length)
    this.#isAllowed = isAllowed
    try {
      return parse()
    } finally {
      this.#isAllowed = undefined
    }
  }

  #confine(construct: Construct): Construct {
    const allows = (context: TokenizeContext): boolean => this.#isAllowed?.[context.now().offset] !== 0
    const { previous, tokenize } = construct
    return {
      ...construct,
      previous(code) {
        return (previous?.call(this, code) ?? true) && allows(this)
      },
      tokenize(effects, ok, nok) {
        return allows(this) ? tokenize.call(this, effects, ok, nok) : nok
      },
    }
  }
}
