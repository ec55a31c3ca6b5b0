// Loaded only for a lesson that has inputs, or that offers another seed.
import type { ElementContent } from 'hast'
import type { JoinedCell, PageInput } from '../../join/joined.ts'
import { marksOf } from '../../shared/number-marks.ts'
import { interfaceHtml, type PageLanguages } from '../../strings/variants.ts'
import { element, raw } from '../tree.ts'
import { groupControls, holdsFigure } from './groups.ts'
import { inputParts } from './markup.ts'

export type RenderLabel = (typed: string) => ElementContent

const row = (value: string): ElementContent => ({ type: 'raw', value, data: { text: '', isControl: true } })

function seedHtml(languages: PageLanguages): string {
  return [
    `<div class="input seed"><label for="sw:seed">${interfaceHtml(languages, 'seed')}</label> <b class="reading"></b>`,
    `<button type="button">${interfaceHtml(languages, 'anotherSeed')}</button>`,
    '<input type="text" class="exact" role="spinbutton" aria-valuenow="0" id="sw:seed" value="0" inputmode="numeric" autocomplete="off"></div>',
  ].join('')
}

/** Makes the controls of one page. */
export class PageControls {
  readonly #inputs: PageInput[]
  readonly #languages: PageLanguages
  /** The place in the run of the first cell that draws, until the seed's control has been placed. */
  #firstDraw?: number

  constructor(inputs: Iterable<PageInput>, languages: PageLanguages, firstDraw: number | undefined) {
    this.#inputs = [...inputs]
    this.#languages = languages
    this.#firstDraw = firstDraw
  }

  of(input: PageInput, render: RenderLabel): ElementContent {
    const { key, control, id } = input
    const parts = inputParts(input, id, marksOf(this.#languages.lang))
    const name = control.label === undefined ? element('bdi', {}, [key]) : render(control.label)
    const children = [element('label', parts.label, [name]), ' ', raw(parts.rest, '')]
    return { ...element('div', parts.row, children), data: { text: '', isControl: true } }
  }

  /** The seed's control stands with the first output that another seed can change. */
  under(cell: JoinedCell, render: RenderLabel): ElementContent[] {
    const rows = this.#inputs
      .filter((input) => input.cell === cell && !input.place)
      .map((input) => this.of(input, render))
    const { outputs = [], values = [] } = cell.shown ?? {}
    const mayVary = (cell.run ?? -1) >= (this.#firstDraw ?? Infinity) && outputs.length + values.length > 0
    return mayVary && !cell.exercise ? [...rows, this.#seed()] : rows
  }

  /** A seed that no cell has taken joins the first controls, or stands above the first figure, or at the end. */
  finish(body: { children: ElementContent[] }): void {
    const { children } = body
    if (this.#firstDraw !== undefined) {
      const controls = children.findIndex((node) => node.data?.isControl)
      const next =
        controls < 0
          ? children.findIndex(holdsFigure)
          : children.findIndex((node, at) => at > controls && !node.data?.isControl && node.type !== 'text')
      children.splice(next < 0 ? children.length : next, 0, this.#seed())
    }
    groupControls(body, this.#languages)
  }

  #seed(): ElementContent {
    this.#firstDraw = undefined
    return row(seedHtml(this.#languages))
  }
}
