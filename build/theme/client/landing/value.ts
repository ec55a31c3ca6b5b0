// Finds the line that records a value. It reads the code as it now stands, so a reader's edits and plugins' markup count.
import { namedCalls } from '../../../lesson/named-calls.ts'
import { all } from '../dom.ts'
import { soughtEvent } from './editor-event.ts'
import { bringIntoView, mark, unfold, untilLeft } from './marks.ts'
import { PageText } from './text.ts'

/** The calls in one cell that may have recorded the value, by their offsets in its code. */
interface Calls {
  cell: HTMLElement
  code: PageText
  /** Those that spell out the key. */
  named: number[]
  /** Those whose key is computed, and does not start otherwise. */
  computed: number[]
}

function callsIn(cell: HTMLElement, key: string): Calls {
  const code = new PageText()
  const source = cell.querySelector('.code pre')
  const walker = source && document.createTreeWalker(source, NodeFilter.SHOW_TEXT)
  while (walker?.nextNode()) code.add(walker.currentNode)
  const calls = namedCalls(code.text).filter(({ callee }) => callee === 'record' || callee === 'input')
  const startOfKey = (offset: number): string => /^\w+\s*\(\s*['"`]([^'"`$]*)/.exec(code.text.slice(offset))?.[1] ?? ''
  return {
    cell,
    code,
    named: calls.flatMap(({ name, offset }) => (name === key ? offset : [])),
    computed: calls.flatMap(({ name, offset }) => (!name && key.startsWith(startOfKey(offset)) ? offset : [])),
  }
}

/** The call may be in a function that another cell declares, or the reader may have moved it. */
function recordingCalls(key: string, target: HTMLElement): Calls {
  const own = callsIn(target, key)
  if (own.named.length + own.computed.length > 0) return own
  const others = all('.cell:not([data-role], [data-idle])').map((cell) => callsIn(cell, key))
  return others.find(({ named }) => named.length > 0) ?? own
}

function lineAround(code: PageText, offset: number): Range {
  const start = code.text.lastIndexOf('\n', offset) + 1
  const [line = ''] = code.text.slice(start).split('\n', 1)
  return code.range(start + line.length - line.trimStart().length, start + line.trimEnd().length)
}

/** The value's entry under the cell, unless a prediction still covers it. */
function entriesOf(key: string, cell: HTMLElement): Range[] {
  const names = all('.values dt', cell).filter(
    (name) => name.textContent === key && !name.closest('.covered:not([open])'),
  )
  return names.map((name) => {
    const range = new Range()
    range.selectNodeContents(name.parentElement as Element)
    return range
  })
}

export function showValue(key: string, target: HTMLElement): void {
  const { cell, code, named, computed } = recordingCalls(key, target)
  const offsets = named.length > 0 ? named : computed
  const entries = entriesOf(key, target)
  const editor = cell.querySelector('.editing')
  const [first] = offsets
  if (cell !== target) location.replace(`#${cell.id}`)
  if (editor && first !== undefined) {
    const show = (detail: number[]): boolean => editor.dispatchEvent(new CustomEvent(soughtEvent, { detail }))
    unfold(editor)
    mark(entries)
    show(offsets.map((offset) => code.text.slice(0, offset).split('\n').length))
    untilLeft(() => show([]))
    return
  }
  mark([...offsets.map((offset) => lineAround(code, offset)), ...entries])
  const place = first === undefined ? entries[0] : code.range(first, first + 1)
  if (place) bringIntoView(place)
}
