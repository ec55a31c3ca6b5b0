import type { CellResult, RecordedValue } from '../../executor/recording.ts'
import { groupEndHtml, type Input } from '../../render/controls/markup.ts'
import { all, make, parsed } from '../../theme/client/dom.ts'
import { say } from '../page/words.ts'
import { elementFor, InputView } from './view.ts'

/** A run's results are untrusted, and more would make the page slow. */
const mostAdded = 50

function asInput(value: RecordedValue | undefined): Input | undefined {
  return value?.control && { key: value.key, control: value.control, spec: value.spec }
}

/** The group under a cell, which is made if there is none. A hidden cell's inputs join the page's last group. */
function groupFor(position: number): Element | undefined {
  const cell = document.querySelector(`[data-cell="${position}"]`)
  const found = cell ? cell.querySelector(':scope > .controls') : all('.controls').at(-1)
  if (found) return found
  const end = groupEndHtml(say('inputWorking').outerHTML, say('inputDefaults').outerHTML)
  const group = make('div', 'controls', parsed(end))
  const parent = cell ?? document.querySelector('main > article')
  return parent?.insertBefore(group, parent.querySelector(':scope > :is(.outputs, .covered)'))
}

/** The page's inputs, by key. */
export class InputViews extends Map<string, InputView> {
  constructor() {
    super()
    for (const view of all('[data-input]').map((element) => new InputView(element, true)))
      this.set(view.input.key, view)
  }

  /** The input that a control or a handle belongs to. */
  at(element: Element): InputView | undefined {
    const row = element.closest('.input')
    return row
      ? [...this.values()].find((view) => view.element === row)
      : this.get(element.getAttribute('data-key') ?? '')
  }

  /** No values at all stand for the published results. */
  follow(values: ReadonlyMap<string, RecordedValue>, ended?: ReadonlyMap<number, CellResult>): void {
    const isPublished = values.size === 0 && !ended?.size
    for (const [key, view] of this) {
      const input = asInput(values.get(key))
      view.latest = input ?? (isPublished ? view.published : undefined) ?? view.latest
      if (!input && !ended && !isPublished) continue
      if (!input && !view.published && !view.element.matches(':focus-within')) this.#remove(key, view)
      else view.showUnused(!input && !isPublished)
    }
    for (const [position, result] of ended ?? []) this.#addInputsOf(result, position)
  }

  /** A new control follows the one before it in its cell, wherever that stands. */
  #addInputsOf({ values }: CellResult, position: number): void {
    let previous: Element | undefined
    for (const input of values.flatMap((value) => asInput(value) ?? [])) {
      if (!this.has(input.key)) {
        if (all('[id^="sw:input-"].input').length >= mostAdded) return
        const element = elementFor(input, `sw:input-${input.key}`)
        if (previous) previous.after(element)
        else groupFor(position)?.querySelector('.seed, .edge')?.before(element)
        this.set(input.key, new InputView(element, false))
      }
      previous = this.get(input.key)?.element
    }
  }

  #remove(key: string, { element }: InputView): void {
    const group = element.parentElement
    element.remove()
    if (!group?.querySelector('.input')) group?.remove()
    this.delete(key)
  }
}
