// Temml leaves numbers to a CSS counter, which skips closed `<details>`, and references to a script. We write both as text.
import { decodeHTML } from 'entities/decode'
import type { Element, ElementContent, Literal } from 'hast'
import { Ids } from '../join/ids.ts'
import type { Summary, Target, UsedLabel } from '../join/joined.ts'
import { chapterMark, referenceMark } from '../join/marks.ts'
import type { Formula } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { element, type TypesetFormula } from './tree.ts'

const counted = '<mtext><span class="tml-eqn"></span></mtext>'
/** A label, the cell of an automatic number, or a `\tag`, which ends its table cell. */
const labelOrNumber = new RegExp(`<mrow class="tml-label"[^>]*>|${counted}|<\\w+ class="tml-tag".*?(?=</mtd>)`, 'gs')
const reference = /<a href='#(\d+)' class="tml-ref( tml-eqref)?"><\/a>/g

type Typeset = Literal & { data: { formula: TypesetFormula } }

export interface Equations {
  targets: Target[]
  references: UsedLabel[]
}

/** Numbers the equations in the order of the page, and fills in `\ref` and `\eqref`. */
export function numberEquations(page: ElementContent[], summary: Summary, reporter: Reporter): Equations {
  /** With the language of the text around each. */
  const referring = new Map<Typeset, string>()
  /** By label: the markup of its number, without brackets. */
  const labelled = new Map<string, string>()
  /** A formula may be on the page twice, as a quiz's right answer is. */
  const numbersOf = new Map<Formula, number[]>()
  const equations: Equations = { targets: [], references: [] }
  const ids = new Ids(summary.anchors)
  /** Theirs come last, so that no other number changes when they are released. */
  const solutions: Element[] = []

  /** The equations of a translation take the numbers of its original's, in turn. */
  function visit(nodes: ElementContent[], take: () => number, lang: string, parent?: Element): void {
    let originals: number[] = []
    for (const node of nodes) {
      if (node.data?.formula?.references.length) referring.set(node as Typeset, lang)
      if (node.data?.formula) number(node as Typeset, take, parent)
      if (node.type !== 'element') continue
      if (node.tagName === 'details' && (node.properties.className as string[] | undefined)?.includes('solution'))
        solutions.push(node)
      else if (node.data?.translation) {
        const reused = originals.values()
        visit(node.children, () => reused.next().value ?? take(), node.data.translation, node)
      } else if (node.properties.dataTranslated) {
        const taken: number[] = []
        originals = taken
        visit(node.children, () => taken[taken.push(take()) - 1] as number, lang, node)
      } else {
        originals = []
        visit(node.children, take, lang, node)
      }
    }
  }

  function number(typeset: Typeset, take: () => number, box: Element | undefined): void {
    const { node, display } = typeset.data.formula
    if (!display || !box) return
    const earlier = numbersOf.get(node)?.values()
    const given: number[] = []
    const next = (): string => chapterMark + given[given.push(earlier?.next().value ?? take()) - 1]
    const { shown, first } = numberRows(typeset, next)
    const label = node.data?.attributes?.id
    if (label) shown.unshift([label, first ?? numberBeside(box, next())])
    for (const [each, markup] of shown) addLabel(each, markup, node, box)
    numbersOf.set(node, given)
  }

  function addLabel(label: string, shown: string, node: Formula, box: Element): void {
    const known = labelled.get(label)
    if (known === undefined) {
      labelled.set(label, shown)
      box.properties.id ??= ids.claim(label.replace(/\s/g, '-'))
      const text = decodeHTML(shown.replace(/<[^>]*>/g, ''))
      equations.targets.push({ label, kind: 'equation', id: String(box.properties.id), number: text })
    } else if (known !== shown) {
      const remedy = 'Give each its own, so that references reach the right one.'
      addError(reporter, 'equation-label', node, `Two equations have the label \`${label}\`.`, remedy)
    }
  }

  let count = 0
  visit(page, () => ++count, summary.lang)
  for (const solution of solutions) visit(solution.children, () => ++count, summary.lang, solution)
  for (const [typeset, lang] of referring) {
    const { node, references } = typeset.data.formula
    typeset.value = typeset.value.replace(reference, (_, index: string, inBrackets?: string) => {
      const label = references[Number(index)] ?? ''
      equations.references.push({ label, place: placeOf(reporter, node), inTex: true })
      const shown = labelled.get(label)
      if (shown) return inBrackets ? withBrackets(shown) : shown
      return `<mtext>${referenceMark({ label, form: inBrackets ? 'bracketed' : 'number', lang })}</mtext>`
    })
  }
  return equations
}

/** Writes the numbers of an environment's rows. It gives each `\label` with its number, and the first number. */
function numberRows(
  typeset: Typeset,
  next: () => string,
): { shown: [label: string, markup: string][]; first?: string } {
  const { node, labels } = typeset.data.formula
  const shown: [string, string][] = []
  // Temml numbers each line of a `multline`, which is one equation.
  let spare = node.value.includes('\\begin{multline}') ? typeset.value.split(counted).length - 2 : 0
  let [seen, settled, last] = [0, 0, '']
  let first: string | undefined
  const settle = (): void => {
    if (last) for (const label of labels.slice(settled, seen)) shown.push([label, last])
    settled = seen
  }
  const markup = typeset.value.replace(labelOrNumber, (found) => {
    if (found.startsWith('<mrow class="tml-label"')) {
      seen++
      return found
    }
    if (found === counted && spare-- > 0) return ''
    const cell = found === counted ? `<mtext class="tml-tag">(${next()})</mtext>` : found
    last = withoutBrackets(cell.replace(' class="tml-tag"', ''))
    first ??= last
    settle()
    return cell
  })
  settle()
  // Links lead to the whole formula, whose id is known to be free.
  typeset.value = markup.replace(/(?<=<mtr) id="[^"]*"/g, '')
  return { shown, first }
}

/** The number stands outside what scrolls, so that a phone shows it beside a long formula. */
function numberBeside(box: Element, number: string): string {
  const tag = element('span', { className: ['equation-number'] }, [`(${number})`])
  Object.assign(box, { properties: { className: ['equation'] }, children: [{ ...box }, tag] })
  return `<mtext>${number}</mtext>`
}

function withoutBrackets(markup: string): string {
  return markup.replace(/^((?:<[^>]*>)*)\((.*)\)((?:<[^>]*>)*)$/s, '$1$2$3')
}

function withBrackets(markup: string): string {
  const [, text] = /^<mtext>([^<]*)<\/mtext>$/.exec(markup) ?? []
  return text === undefined ? `<mrow><mtext>(</mtext>${markup}<mtext>)</mtext></mrow>` : `<mtext>(${text})</mtext>`
}
