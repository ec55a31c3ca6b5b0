// The captions and labels that a run gave, as phrases like those of the prose.
import type { PhrasingContent } from 'mdast'
import type { CellResult, Recording } from '../executor/recording.ts'
import { type Call, pieceFinder, positionInCell } from '../lesson/caption-places.ts'
import { type CaptionReader, captionReader } from '../lesson/captions.ts'
import { showsOutput } from '../lesson/cell-options.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { type LostBackslash, lostBackslashes } from '../lesson/lost-backslashes.ts'
import { type CellNode, type FigurePlace, type InputPlace, mayHoldBlocks, walk } from '../lesson/nodes.ts'
import { plainPhrase } from '../lesson/placeholders.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { mayHaveMarkup } from '../shared/markup-signs.ts'
import { resultOf } from './results.ts'

interface Given extends Call {
  text: string
}

const nameOf = ({ callee, name }: Call): string => `${callee} ${name}`
const nameAt = (place: FigurePlace | InputPlace): string =>
  place.type === 'figurePlace' ? `figure ${place.name}` : `input ${place.key}`

/** Reads each text when the page turns out to show it, so one that is hidden has no errors and leaves no trace. */
export class Captions {
  /** By the text as typed. One that is plain text is left out. */
  readonly phrases: Map<string, PhrasingContent[]> = new Map()
  readonly reporter: Reporter
  readonly #lesson: Lesson
  readonly #read: CaptionReader
  #suspects?: LostBackslash[]
  /** By the position of a cell, and by a callee and a name. */
  readonly #given = new Map<number | string, Given[]>()

  private constructor(lesson: Lesson, byCell: Given[][], read: CaptionReader) {
    this.reporter = { ...lesson, diagnostics: [] }
    this.#lesson = lesson
    this.#read = read
    const placed = placesIn(lesson)
    for (const [index, given] of byCell.entries()) {
      const under = given.filter((each) => !placed.has(nameOf(each)))
      // A control stands under a cell that shows only its code, too.
      this.#given.set(
        index,
        under.filter(({ cell, callee }) => callee === 'input' || showsOutput(cell)),
      )
      for (const each of given) this.#given.set(nameOf(each), [each])
    }
  }

  /** Nothing, if all of them are plain text. */
  static async of(lesson: Lesson, recording: Recording): Promise<Captions | undefined> {
    const byCell = lesson.cells.map((cell) => givenBy(cell, resultOf(cell, recording)))
    const texts = byCell.flat().map(({ text }) => text)
    if (texts.length === 0) return undefined
    return new Captions(lesson, byCell, await captionReader(texts, lesson.tree, lesson.settings))
  }

  /** The nodes of the texts that `place` puts on the page, but for those that an earlier place gave. */
  at(place: CellNode | FigurePlace | InputPlace): PhrasingContent[] {
    const key = place.type === 'cell' ? place.index : nameAt(place)
    return (this.#given.get(key) ?? []).flatMap(({ text, ...call }) => {
      if (this.phrases.has(text)) return []
      const phrase = this.#hasLostBackslash(text)
        ? plainPhrase(text)
        : this.#read(text, pieceFinder(text, call, this.#lesson), this.reporter)
      this.phrases.set(text, phrase)
      return phrase
    })
  }

  #hasLostBackslash(text: string): boolean {
    if (!text.includes('$')) return false
    this.#suspects ??= lostBackslashes(this.#lesson.cells.filter(({ run }) => run !== undefined))
    const lost = this.#suspects.find(({ isIn }) => isIn(text))
    if (!lost) return false
    const { cell, offset, typed } = lost
    const position = positionInCell(this.#lesson, cell, offset, typed.length)
    const message = `JavaScript takes the backslash of \`${typed}\` for its own, so the formula does not get it.`
    addError(this.reporter, 'formula', { position }, message, `Double each backslash in the string: \`\\${typed}\`.`)
    return true
  }
}

/** Without those in footnotes, which may not be on the page. */
function placesIn({ tree }: Lesson): Set<string> {
  const names = new Set<string>()
  walk(tree, (node) => {
    if (node.type === 'figurePlace' || node.type === 'inputPlace') names.add(nameAt(node))
    return node.type !== 'footnoteDefinition' && mayHoldBlocks(node)
  })
  return names
}

function givenBy(cell: Cell, result: CellResult | undefined): Given[] {
  const given: Given[] = []
  function add(text: string | undefined, callee: string, name?: string): void {
    if (text && (text.includes('{{') || mayHaveMarkup(text))) given.push({ text, cell, callee, name })
  }
  for (const { key, control } of result?.values ?? []) add(control?.label, 'input', key)
  for (const output of result?.outputs ?? []) {
    if (output.kind === 'figure' || output.kind === 'table') add(output.caption, output.kind, output.name)
    if (output.kind === 'table') for (const { label } of output.columns) add(label, 'table')
  }
  return given
}
