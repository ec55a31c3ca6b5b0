import type { ElementContent } from 'hast'
import type { FigureOutput, Recording } from '../executor/recording.ts'
import { inlineSvg } from '../figure/output.ts'
import { showsOutput } from '../lesson/cell-options.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import type { FigurePlace, FigureReference } from '../lesson/nodes.ts'
import { fileUrl } from '../lesson/paths.ts'
import { placeInCell } from '../lesson/places.ts'
import { addError, type Reading } from '../lesson/reading.ts'
import { warning } from '../shared/diagnostic.ts'
import { fill, strings } from '../strings/strings.ts'
import type { Rendered } from './article.ts'
import { fillCaption } from './captions.ts'
import { figureHtml } from './html.ts'
import { suggester } from './suggester.ts'
import type { Survey } from './survey.ts'
import { raw } from './tree.ts'
import type { Values } from './values.ts'

export interface KnownFigure {
  output: FigureOutput
  cell: Cell
  cellIndex: number
  /** Its `::figure`, if it has one. */
  place?: FigurePlace
  /** Set if it is on the page. */
  id?: string
  /** Set if it is on the page and has a caption. */
  number?: number
}

/** Decides where each of a lesson's figures stands and what number it has. */
export class Figures {
  readonly published: Rendered['figures'] = []
  readonly #known = new Map<string, KnownFigure>()
  readonly #suggest = suggester(this.#known)
  readonly #lesson: Lesson
  readonly #values: Values
  readonly #reading: Reading

  constructor(lesson: Lesson, recording: Recording, { stands, ids }: Survey, values: Values, reading: Reading) {
    this.#lesson = lesson
    this.#values = values
    this.#reading = reading
    const byCell = lesson.cells.map((cell, cellIndex) => {
      const outputs = recording.cells[cell.run ?? -1]?.outputs ?? []
      return outputs.flatMap((output): KnownFigure | [] =>
        output.kind === 'figure' ? { output, cell, cellIndex } : [],
      )
    })
    for (const figure of byCell.flat()) this.#known.set(figure.output.name.normalize(), figure)
    for (const node of stands) if (node.type === 'figurePlace') this.#place(node)

    let count = 0
    for (const node of stands) {
      const here =
        node.type === 'cell'
          ? byCell[node.index]?.filter(({ cell, place }) => showsOutput(cell) && !place)
          : [this.placedAt(node)]
      for (const figure of here ?? []) {
        if (!figure) continue
        for (const [, id = ''] of figure.output.svg.matchAll(/ id="([^"]*)"/g)) ids.claim(id)
        figure.id = ids.claim(`fig-${figure.output.name.replace(/^fig-/, '')}`)
        if (figure.output.caption) figure.number = ++count
      }
    }
  }

  get onPage(): KnownFigure[] {
    return [...this.#known.values()].filter(({ id }) => id)
  }

  placedAt(node: FigurePlace): KnownFigure | undefined {
    const figure = this.#known.get(node.name)
    return figure?.place === node ? figure : undefined
  }

  /** The figure, unless it stands elsewhere than under its cell. */
  underCell({ name }: FigureOutput): KnownFigure | undefined {
    const figure = this.#known.get(name.normalize())
    return figure?.place ? undefined : figure
  }

  referredTo(node: FigureReference): KnownFigure | undefined {
    // In Quarto the prefix is part of the name.
    const figure = this.#known.get(node.name) ?? this.#known.get(`fig-${node.name}`)
    if (!figure) this.#unknown(node)
    else if (!figure.id) {
      const remedy = `Place it with a line \`::figure[${figure.output.name}]\`.`
      addError(
        this.#reading,
        'figure',
        node,
        `The figure \`${node.name}\` is not on the page, since its cell's output is hidden.`,
        remedy,
      )
    } else if (!figure.number) {
      const remedy = `Give it one: \`figure('${figure.output.name}', …, { caption: '…' })\`.`
      addError(
        this.#reading,
        'figure',
        node,
        `The figure \`${node.name}\` has no caption, so it has no number.`,
        remedy,
      )
    }
    return figure?.number ? figure : undefined
  }

  render({ output, cell, id = '', number = 0 }: KnownFigure): ElementContent {
    const { name } = output
    const lesson = this.#lesson
    const words = strings(lesson.settings.lang)
    const [caption, alt] = [output.caption, output.alt].map((text) => fillCaption(text, lesson, cell, this.#values))
    const label = alt?.text ?? caption?.text
    if (!label) this.#unnamed(name, cell)
    this.published.push({ name, label })
    const url = (theme: string): string => fileUrl(lesson.id, `${lesson.id}.${name}.${theme}.svg`)
    const html = figureHtml({
      name,
      id,
      svg: inlineSvg(output, label),
      caption: caption && { number: fill(words.figure, { n: number }), html: caption.html },
      downloads: [
        { theme: 'light', url: url('light'), text: words.downloadLight },
        { theme: 'dark', url: url('dark'), text: words.downloadDark },
      ],
    })
    return raw(html, ` ${caption?.text ?? label ?? ''} `)
  }

  #place(node: FigurePlace): void {
    const figure = this.#known.get(node.name)
    if (!figure) this.#unknown(node)
    else if (!figure.place) figure.place = node
    else {
      const message = `The figure \`${node.name}\` is already placed, on line ${figure.place.position?.start.line}.`
      addError(this.#reading, 'figure', node, message, `Refer to it with \`@fig-${node.name}\` instead.`)
    }
  }

  #unnamed(name: string, cell: Cell): void {
    const lines = cell.code.split('\n')
    const naming = new RegExp(`['"\`]${name}['"\`]`)
    const line = lines.findIndex((text, at) => naming.test(text) && /\bfigure\(/.test(`${lines[at - 1]} ${text}`))
    const column = (lines[line]?.search(naming) ?? 0) + 1
    const place =
      line < 0 ? cell.fence : { ...placeInCell(this.#lesson, cell, line + 1, column), length: name.length + 2 }
    const message = `The figure \`${name}\` has neither alt text nor a caption, so a screen reader cannot describe it.`
    const remedy = `Say what it shows: \`figure('${name}', …, { alt: '…' })\`.`
    this.#reading.diagnostics.push(warning('figure', place, message, remedy))
  }

  #unknown(node: FigurePlace | FigureReference): void {
    const meant = this.#suggest(node.name)
    const remedy = meant ? `Did you mean \`${meant}\`?` : `Draw it in a cell with \`figure('${node.name}', …)\`.`
    addError(this.#reading, 'figure', node, `No cell draws a figure named \`${node.name}\`.`, remedy)
  }
}
