// Temml leaves numbers to a CSS counter, which skips closed `<details>`, and references to a script. We write both as text.
import type { ElementContent, Literal } from 'hast'
import { suggester } from '../join/suggester.ts'
import type { Formula } from '../lesson/nodes.ts'
import { addWarning, type Reporter } from '../lesson/reporter.ts'
import type { TypesetFormula } from './tree.ts'

const counted = '<mtext><span class="tml-eqn"></span></mtext>'
/** A label, the cell of an automatic number, or a `\tag`, which ends its table cell. */
const labelOrNumber = new RegExp(`<mrow class="tml-label"[^>]*>|${counted}|<\\w+ class="tml-tag".*?(?=</mtd>)`, 'gs')
const reference = /<a href='#(\d+)' class="tml-ref( tml-eqref)?"><\/a>/g

type Typeset = Literal & { data: { formula: TypesetFormula } }

/** Numbers the equations in the order of the page, and fills in `\ref` and `\eqref`. */
export function numberEquations(page: ElementContent[], reporter: Reporter): void {
  const referring: Typeset[] = []
  /** By label: the markup of its number, without brackets. */
  const labelled = new Map<string, string>()
  /** A formula may be on the page twice, as a quiz's right answer is. */
  const numbersOf = new Map<Formula, number[]>()
  const suggest = suggester(labelled)

  /** The equations of a translation take the numbers of its original's, in turn. */
  function visit(nodes: ElementContent[], take: () => number): void {
    let originals: number[] = []
    for (const node of nodes) {
      if (node.data?.formula) number(node as Typeset, take)
      if (node.type !== 'element') continue
      if (node.data?.translation) {
        const reused = originals.values()
        visit(node.children, () => reused.next().value ?? take())
      } else if (node.properties.dataTranslated) {
        const taken: number[] = []
        originals = taken
        visit(node.children, () => taken[taken.push(take()) - 1] as number)
      } else {
        originals = []
        visit(node.children, take)
      }
    }
  }

  function number(typeset: Typeset, take: () => number): void {
    const { node, labels, references } = typeset.data.formula
    if (references.length > 0) referring.push(typeset)
    if (!typeset.value.includes('<mtr')) return
    const earlier = numbersOf.get(node)?.values()
    const given: number[] = []
    // Temml numbers each line of a `multline`, which is one equation.
    let spare = node.value.includes('\\begin{multline}') ? typeset.value.split(counted).length - 2 : 0
    const isRepeat = labels.some((label) => labelled.has(label))
    let [seen, settled, last] = [0, 0, '']
    const settle = (): void => {
      if (last) for (const label of labels.slice(settled, seen)) addLabel(label, last, node)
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
    numbersOf.set(node, given)
  }

  function addLabel(label: string, shown: string, node: Formula): void {
    const known = labelled.get(label) ?? shown
    labelled.set(label, known)
    const remedy = 'Give each its own, so that references reach the right one.'
    if (known !== shown)
      addWarning(reporter, 'equation-label', node, `Two equations have the label \`${label}\`.`, remedy)
  }

  /** As in LaTeX, an unknown label shows as `??`. */
  function unknown(label: string, node: Formula): string {
    const meant = suggest(label)
    const remedy = `Put \`\\label{${label}}\` in an \`equation\` or \`align\`, or beside a \`\\tag\`.`
    const message = `No numbered equation has the label \`${label}\`.`
    addWarning(reporter, 'equation-label', node, message, meant ? `Did you mean \`${meant}\`?` : remedy)
    return '<mtext>??</mtext>'
  }

  let count = 0
  visit(page, () => ++count)
  for (const typeset of referring) {
    typeset.value = typeset.value.replace(reference, (_, index: string, inBrackets?: string) => {
      const label = typeset.data.formula.references[Number(index)] ?? ''
      const shown = labelled.get(label) ?? unknown(label, typeset.data.formula.node)
      return inBrackets ? withBrackets(shown) : shown
    })
  }
}

function withoutBrackets(markup: string): string {
  return markup.replace(/^((?:<[^>]*>)*)\((.*)\)((?:<[^>]*>)*)$/s, '$1$2$3')
}

function withBrackets(markup: string): string {
  const [, text] = /^<mtext>([^<]*)<\/mtext>$/.exec(markup) ?? []
  return text === undefined ? `<mrow><mtext>(</mtext>${markup}<mtext>)</mtext></mrow>` : `<mtext>(${text})</mtext>`
}
