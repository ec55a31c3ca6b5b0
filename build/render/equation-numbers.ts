// Temml leaves numbers to a CSS counter, which skips closed `<details>`, and references to a script. We write both as text.
import type { ElementContent, Literal } from 'hast'
import { suggester } from '../join/suggester.ts'
import type { Formula } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import type { Reading } from '../lesson/reading.ts'
import { warning } from '../shared/diagnostic.ts'
import type { TypesetFormula } from './tree.ts'

const counted = '<mtext><span class="tml-eqn"></span></mtext>'
/** A label, the cell of an automatic number, or a `\tag`, which ends its table cell. */
const labelOrNumber = new RegExp(`<mrow class="tml-label"[^>]*>|${counted}|<\\w+ class="tml-tag".*?(?=</mtd>)`, 'gs')
const reference = /<a href='#(\d+)' class="tml-ref( tml-eqref)?"><\/a>/g

type Typeset = Literal & { data: { formula: TypesetFormula } }

/** Numbers the equations among `nodes` in the order of the page, and fills in `\ref` and `\eqref`. */
export function numberEquations(nodes: ElementContent[], reading: Reading): void {
  const numbering = new Numbering(reading)
  numbering.visit(nodes, () => numbering.next())
  numbering.fillReferences()
}

class Numbering {
  readonly #reading: Reading
  readonly #formulas: Typeset[] = []
  /** By label: the markup of its number, without brackets. */
  readonly #labelled = new Map<string, string>()
  /** A formula may be on the page twice, as a quiz's right answer is. */
  readonly #given = new Map<Formula, number[]>()
  readonly #suggest = suggester(this.#labelled)
  #count = 0

  constructor(reading: Reading) {
    this.#reading = reading
  }

  next(): number {
    return ++this.#count
  }

  /** The equations of a translation take the numbers of its original's, in turn. */
  visit(nodes: ElementContent[], take: () => number): void {
    let originals: number[] = []
    for (const node of nodes) {
      if (node.data?.formula) this.#number(node as Typeset, take)
      if (node.type !== 'element') continue
      if (node.data?.translation) {
        const reused = originals.values()
        this.visit(node.children, () => reused.next().value ?? take())
      } else if (node.properties.dataTranslated) {
        const taken: number[] = []
        originals = taken
        this.visit(node.children, () => taken[taken.push(take()) - 1] as number)
      } else {
        originals = []
        this.visit(node.children, take)
      }
    }
  }

  #number(typeset: Typeset, take: () => number): void {
    const { node, labels, references } = typeset.data.formula
    if (references.length > 0) this.#formulas.push(typeset)
    if (!typeset.value.includes('<mtr')) return
    const earlier = this.#given.get(node)?.values()
    const given: number[] = []
    // Temml numbers each line of a `multline`, which is one equation.
    let spare = node.value.includes('\\begin{multline}') ? typeset.value.split(counted).length - 2 : 0
    const isRepeat = labels.some((label) => this.#labelled.has(label))
    let [seen, settled, last] = [0, 0, '']
    const settle = (): void => {
      if (last) for (const label of labels.slice(settled, seen)) this.#label(label, last, typeset)
      settled = seen
    }
    const markup = typeset.value.replace(labelOrNumber, (found) => {
      if (found.startsWith('<mrow class="tml-label"')) {
        seen++
        return found
      }
      if (found === counted && spare-- > 0) return ''
      if (found === counted) given.push(earlier?.next().value ?? take())
      const cell = found === counted ? `<mtext class="tml-tag">(${given.at(-1)})</mtext>` : found
      last = withoutBrackets(cell.replace(' class="tml-tag"', ''))
      settle()
      return cell
    })
    settle()
    typeset.value = isRepeat ? markup.replace(/(?<=<mtr) id="[^"]*"/g, '') : markup
    this.#given.set(node, given)
  }

  #label(label: string, number: string, typeset: Typeset): void {
    const known = this.#labelled.get(label) ?? number
    this.#labelled.set(label, known)
    const remedy = 'Give each its own, so that references reach the right one.'
    if (known !== number) this.#warn(typeset, `Two equations have the label \`${label}\`.`, remedy)
  }

  /** As in LaTeX, an unknown label shows as `??`. */
  fillReferences(): void {
    for (const typeset of this.#formulas) {
      typeset.value = typeset.value.replace(reference, (_, index: string, inBrackets?: string) => {
        const label = typeset.data.formula.references[Number(index)] ?? ''
        const number = this.#labelled.get(label) ?? this.#unknown(label, typeset)
        return inBrackets ? withBrackets(number) : number
      })
    }
  }

  #unknown(label: string, typeset: Typeset): string {
    const meant = this.#suggest(label)
    const remedy = `Put \`\\label{${label}}\` in an \`equation\` or \`align\`, or beside a \`\\tag\`.`
    this.#warn(
      typeset,
      `No numbered equation has the label \`${label}\`.`,
      meant ? `Did you mean \`${meant}\`?` : remedy,
    )
    return '<mtext>??</mtext>'
  }

  #warn({ data: { formula } }: Typeset, message: string, remedy: string): void {
    this.#reading.diagnostics.push(warning('formula', placeOf(this.#reading, formula.node), message, remedy))
  }
}

function withoutBrackets(markup: string): string {
  return markup.replace(/^((?:<[^>]*>)*)\((.*)\)((?:<[^>]*>)*)$/s, '$1$2$3')
}

function withBrackets(markup: string): string {
  const [, text] = /^<mtext>([^<]*)<\/mtext>$/.exec(markup) ?? []
  return text === undefined ? `<mrow><mtext>(</mtext>${markup}<mtext>)</mtext></mrow>` : `<mtext>(${text})</mtext>`
}
