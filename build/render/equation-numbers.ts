import type { Literal } from 'hast'

const numbered = /<mtr\b(?: id="([^"]*)")?|<span class="tml-eqn">|<mtext class="tml-tag">([^<]*)/g
const reference = /<a href='#([^']*)' class="tml-ref( tml-eqref)?"><\/a>/g

/** Fills in `\ref` and `\eqref`, which Temml leaves to a script. As in LaTeX, an unknown label shows as `??`. */
export class EquationNumbers {
  readonly #numbers = new Map<string, string>()
  /** By label: the formulas that refer to it, with their markup as Temml made it. */
  readonly #referrers = new Map<string, [Literal, string][]>()
  #count = 0

  /** Takes each formula in the order of the page. It may change those before it. */
  add(formula: Literal): void {
    const markup = formula.value
    for (const [, label = ''] of markup.matchAll(reference)) {
      if (!this.#referrers.has(label)) this.#referrers.set(label, [])
      this.#referrers.get(label)?.push([formula, markup])
    }
    let label = ''
    for (const [found, id = '', tag] of markup.matchAll(numbered)) {
      // The rows of a matrix within an equation have no label.
      if (found.startsWith('<mtr')) label = id || label
      else {
        this.#numbers.set(label, tag?.replace(/^\(|\)$/g, '') ?? String(++this.#count))
        for (const referrer of this.#referrers.get(label) ?? []) this.#fill(...referrer)
        label = ''
      }
    }
    this.#fill(formula, markup)
  }

  #fill(formula: Literal, markup: string): void {
    formula.value = markup.replace(reference, (_, label: string, inBrackets?: string) => {
      const number = this.#numbers.get(label) ?? '??'
      return `<mtext>${inBrackets ? `(${number})` : number}</mtext>`
    })
  }
}
