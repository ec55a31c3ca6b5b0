// Gives each formula the definitions that it needs. It then stands alone: for Temml, for a plugin and in a notebook,
// and in whatever order the page is rendered.
import type { Lesson, Settings } from '../lesson/lesson.ts'
import { type Formula, nodesOf } from '../lesson/nodes.ts'
import type { Joined, Quote } from './joined.ts'
import { isFormula } from './page-nodes.ts'
import { commandsIn, type Definition, define, parametersFor, splitDefinitions } from './tex-definitions.ts'
import { tooMuchExpansion } from './tex-expansion.ts'

/** TeX, and the values in it. */
export type TexParts = (string | Quote)[]

/** What a formula's meaning depends on. A `Joined` is one. */
export interface TexContext extends Pick<Joined, 'nodes' | 'quotes'> {
  lesson: Partial<Pick<Lesson, 'title' | 'description'>> & { settings: Pick<Settings, 'macros'> }
}

interface Entry extends Definition {
  /** How many definitions come before it. */
  order: number
  /** Unset for the config's. */
  formula?: Formula
}

interface Read {
  /** Without the definitions that it starts with. */
  tex: string
  /** How many definitions come before that. */
  after: number
}

/** In characters, for a whole lesson. */
const mostRepeated = 5_000_000
const blank = /^(?:\s|\\\\|%.*(?:\n|$))*$/
/** Markdown has no NUL, so a value's number can stand between two. */
const fence = '\0'

/** A macro of the config takes as many arguments as its highest `#n` says. `{#123456}` is a colour. */
function configDefinition(name: string, body: string): Definition {
  const numbers = [...body.matchAll(/\\.|##|\{#(?:[\da-f]{3}){1,2}\}|#(\d)/gi)].map(([, digit]) => Number(digit ?? 0))
  return define(name, parametersFor(numbers.reduce((most, each) => Math.max(most, each), 0)), body)
}

/** A page lists its footnotes and solutions last. One that has no position stays after the one before it. */
function asWritten(formulas: Formula[]): Formula[] {
  let line = 0
  const placed = formulas.map((node) => {
    line = node.position?.start.line ?? line
    return { node, line }
  })
  return placed.sort((a, b) => a.line - b.line).map(({ node }) => node)
}

/** The macros of the config and of one lesson's formulas. */
export class LessonMacros {
  readonly #quotes: Joined['quotes']
  readonly #values: Quote[] = []
  readonly #byName = new Map<string, Entry[]>()
  readonly #read = new Map<Formula, Read>()
  /** Each formula's place on the page. Nothing can stand above the title, so its formulas count as the last. */
  readonly #ranks: Map<unknown, number>
  #count = 0
  #repeated = 0

  constructor({ lesson, nodes, quotes }: TexContext) {
    this.#quotes = quotes
    const formulas = nodes.filter(isFormula)
    const header = nodesOf({ type: 'root', children: [lesson.title ?? [], lesson.description ?? []].flat() })
    this.#ranks = new Map([...formulas, ...header].map((node, rank) => [node, rank]))
    for (const [name, body] of Object.entries(lesson.settings.macros ?? {})) this.#add(configDefinition(name, body))
    for (const node of asWritten(formulas)) this.#readOnce(node)
  }

  get isEmpty(): boolean {
    return this.#count === 0
  }

  onlyDefines(node: Formula): boolean {
    return this.#readOnce(node).tex === '' && node.value.trim() !== ''
  }

  /** A formula after the definitions that it needs. It throws once those have been repeated past the limit. */
  partsOf(node: Formula): TexParts {
    const tex = this.neededBy(node).reduce((all, { tex }) => all + tex, '') + this.#readOnce(node).tex
    return this.withValues(tex)
  }

  withValues(tex: string): TexParts {
    return tex.split(fence).map((piece, index) => (index % 2 ? (this.#values[Number(piece)] as Quote) : piece))
  }

  /** In the order in which they were made. */
  neededBy(node: Formula): Entry[] {
    if (this.isEmpty) return []
    const { tex, after } = this.#readOnce(node)
    const needed = new Set<Entry>()
    const need = (names: string[], before: number): void => {
      for (const entry of names.flatMap((name) => this.#find(name, before, node) ?? [])) needed.add(entry)
    }
    need(commandsIn(tex), after)
    for (const entry of needed) {
      this.#repeated += entry.tex.length
      if (this.#repeated > mostRepeated) throw tooMuchExpansion()
      need(entry.uses, after)
      if (entry.isEager) need(entry.uses, entry.order)
    }
    return [...needed].sort((a, b) => a.order - b.order)
  }

  /** The latest one that is written above. A footnote or a placed figure may also use one that is only shown above. */
  #find(name: string, before: number, node: Formula): Entry | undefined {
    const entries = this.#byName.get(name) ?? []
    let [low, high] = [0, entries.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((entries[middle] as Entry).order < before) low = middle + 1
      else high = middle
    }
    const rankOf = (formula?: Formula): number => this.#ranks.get(formula) ?? Infinity
    return entries[low - 1] ?? (rankOf(entries[0]?.formula) < rankOf(node) ? entries[0] : undefined)
  }

  #add(definition: Definition, formula?: Formula): boolean {
    const entries = this.#byName.get(definition.name) ?? []
    if (definition.isFallback && entries.length > 0) return false
    entries.push({ ...definition, order: this.#count++, formula })
    this.#byName.set(definition.name, entries)
    return true
  }

  #readOnce(node: Formula): Read {
    const read = this.#read.get(node) ?? this.#readNow(node)
    this.#read.set(node, read)
    return read
  }

  #readNow(node: Formula): Read {
    const typed = (node.parts ?? [node.value]).map((part) => {
      if (typeof part === 'string') return part.replaceAll(fence, '')
      const quote = this.#quotes.get(part)
      return quote ? `{${fence}${this.#values.push(quote) - 1}${fence}}` : part.value
    })
    const pieces = splitDefinitions(typed.join(''))
    const read = { tex: '', after: this.#count }
    for (const piece of pieces) {
      if (typeof piece === 'string') read.tex += read.tex || pieces.length === 1 || !blank.test(piece) ? piece : ''
      else if (!this.#add(piece, node)) continue
      // One in a group, or in a cell of a table, holds beyond it too.
      else if (read.tex) read.tex += piece.tex.replace(/^\\(?=let|e?def\\)|(?<=\})\\(?=def)/g, '\\global\\')
      else read.after = this.#count
    }
    return read
  }
}
