import type { Construct, ConstructRecord, Extension, TokenizeContext } from 'micromark-util-types'

/**
 * Limits micromark constructs to the ranges of the source that a regex matches. Tables are otherwise tried on every
 * line, and addresses at every word, which together take as long as all other parsing.
 */
export class Confinement {
  readonly #ranges: RegExp
  /** Unset between parses, since a plugin may use the constructs on text of its own. */
  static #current: { source: string; allowed: Map<Confinement, Uint8Array> } | undefined

  constructor(ranges: RegExp) {
    this.#ranges = ranges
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

  static during<Result>(source: string, parse: () => Result): Result {
    Confinement.#current = { source, allowed: new Map() }
    try {
      return parse()
    } finally {
      Confinement.#current = undefined
    }
  }

  /** The source is searched on first use, as most have none of these constructs. */
  #allows(offset: number): boolean {
    const current = Confinement.#current
    if (!current) return true
    let isAllowed = current.allowed.get(this)
    if (!isAllowed) {
      isAllowed = new Uint8Array(current.source.length)
      for (const { index, 0: found } of current.source.matchAll(this.#ranges))
        isAllowed.fill(1, index, index + found.length)
      current.allowed.set(this, isAllowed)
    }
    return isAllowed[offset] !== 0
  }

  #confine(construct: Construct): Construct {
    const allows = (context: TokenizeContext): boolean => this.#allows(context.now().offset)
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
