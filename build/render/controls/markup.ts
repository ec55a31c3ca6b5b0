// The markup of a control. A browser makes it too, when a run changes an input or asks for a new one.
import { type Control, longestText, type Setting } from '../../executor/inputs.ts'
import { formatValue } from '../../executor/kit/format.ts'
import { escapeHtml } from '../../shared/escape.ts'
import { type Marks, withMarks } from '../../shared/number-marks.ts'

/** What a page knows of an input. It is the JSON in its element's `data-input`. */
export interface Input {
  key: string
  control: Control
  spec?: string
}

/** The attributes of a control's element and of its label, and the HTML that follows the label. */
interface InputParts {
  row: Record<string, string>
  label: Record<string, string | undefined>
  rest: string
}

/** The attributes that tie a field to its label. */
type Named = { id: string; 'aria-labelledby'?: string }
type Of<Kind> = Control & { kind: Kind }
type TextOf = (value: Setting) => string

/** Radio buttons show every option at once, while these fit on two lines of a phone. */
const radioLimits = { options: 4, characters: 40 }
const longestInOneLine = 60
/** What the styles leave room for in an exact value's field. */
const usualDigits = 6

/** A value that the format does not fit, such as a fraction for `d`, is shown plainly. */
export function settingText(value: Setting, spec: string | undefined, marks?: Marks): string {
  const local = (text: string): string => (typeof value === 'number' ? withMarks(text, marks) : text)
  try {
    return local(formatValue(value, spec))
  } catch {
    return local(formatValue(value))
  }
}

function attributes(values: Record<string, Setting | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== false)
  return given.map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${escapeHtml(`${value}`)}"`)).join('')
}

/** After a reload or Back, a browser would otherwise restore values that the results do not have. */
function field(tag: string, values: Record<string, Setting | undefined>, content?: string): string {
  const start = `<${tag}${attributes({ ...values, autocomplete: 'off' })}>`
  return content === undefined ? start : `${start}${content}</${tag}>`
}

function slider({ initial, min, max, step }: Of<'slider'>, textOf: TextOf, named: Named): string {
  const text = (value: number): string => textOf(value).trim()
  const length = Math.max(...[initial, min, max, min + step, max - step].map((value) => text(value).length))
  const size = length > usualDigits ? length : undefined
  const spoken = { 'aria-valuetext': text(initial) }
  const exact = { class: 'exact', role: 'spinbutton', 'aria-labelledby': `${named.id}:label`, 'aria-valuenow': initial }
  // A phone's decimal keypad has no minus sign.
  const inputmode = min < 0 ? undefined : 'decimal'
  return (
    field('input', { type: 'range', ...named, min, max, step, value: initial, ...spoken }) +
    field('input', { type: 'text', ...exact, ...spoken, value: text(initial), size, inputmode })
  )
}

function choice({ initial, options }: Of<'choice'>, textOf: TextOf, named: Named): string {
  const { id } = named
  const texts = options.map(textOf)
  const hasRadios = options.length <= radioLimits.options && texts.join('').length <= radioLimits.characters
  const items = options.map((option, at) => {
    const [value, text, isChosen] = [`${option}`, escapeHtml(texts[at] as string), option === initial]
    return hasRadios
      ? `<label>${field('input', { type: 'radio', name: id, value, checked: isChosen })}<bdi>${text}</bdi></label>`
      : `<option${attributes({ value, selected: isChosen })}>${text}</option>`
  })
  if (!hasRadios) return field('select', named, items.join(''))
  return `<span${attributes({ role: 'radiogroup', 'aria-labelledby': `${id}:label` })}>${items.join('')}</span>`
}

function textField({ initial }: Of<'text'>, named: Named): string {
  const common = { ...named, maxlength: longestText, dir: 'auto' }
  // HTML drops a line break that comes first in a `<textarea>`.
  return initial.length > longestInOneLine || initial.includes('\n')
    ? field('textarea', { ...common, rows: 3 }, `\n${escapeHtml(initial)}`)
    : field('input', { type: 'text', ...common, value: initial })
}

function fields(control: Control, textOf: TextOf, id: string): string {
  // Chromium leaves a formula out of the name that a `<label>` gives.
  const named = { id, 'aria-labelledby': /[$\\]/.test(control.label ?? '') ? `${id}:label` : undefined }
  if (control.kind === 'slider') return slider(control, textOf, named)
  if (control.kind === 'choice') return choice(control, textOf, named)
  if (control.kind === 'text') return textField(control, named)
  return field('input', { type: 'checkbox', role: 'switch', ...named, checked: control.initial })
}

/** `.reading` stands in for the fields where they cannot work: without script, and on paper. */
export function inputParts(input: Input, id: string, marks?: Marks): InputParts {
  const { key, control, spec } = input
  const textOf: TextOf = (value) => settingText(value, spec, marks)
  const html = fields(control, textOf, `${id}:field`)
  return {
    row: { class: 'input', id, 'data-input': JSON.stringify({ key, control, spec }) },
    label: { id: `${id}:field:label`, for: html.startsWith('<span') ? undefined : `${id}:field` },
    rest: `<bdi class="reading">${escapeHtml(textOf(control.initial))}</bdi>${html}`,
  }
}

/** Its label is left empty, for the script that shows captions to fill. */
export function inputHtml(input: Input, id: string, marks?: Marks): string {
  const { row, label, rest } = inputParts(input, id, marks)
  return `<div${attributes(row)}><label${attributes(label)}><bdi></bdi></label> ${rest}</div>`
}

/** The end of a group of controls. Its words are HTML. */
export function groupEndHtml(working: string, defaults: string): string {
  const button = `<button type="button" class="defaults">${defaults}</button>`
  return `<div class="edge"><span class="working-sign">${working}</span>${button}</div>`
}
