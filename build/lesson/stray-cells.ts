// A cell that is not read as one is published as it was typed, with whatever it was meant to hide.
import type { Code, Paragraph } from 'mdast'
import { nearMiss } from '../diagnostic/nearest.ts'
import { hideLine, optionLine } from './cell-options.ts'
import { type FenceInfo, fenceInfo } from './fence-info.ts'
import type { Formula, Position } from './nodes.ts'
import { lineOf, locator, positionAt } from './places.ts'
import { fault, type Reading } from './reading.ts'

const opening = /^[ \t>]*(`{3,}|~{3,})([^`\n]+)$/gm
const nearLanguages = ['js', 'javascript', 'mjs', 'jsx', 'tsx', 'mts']

interface Opening {
  marker: string
  position: Position
  /** The code under it. */
  below: string
}

/** The lines of `text`, which starts on `line`, that would open a cell. */
function* cellOpenings(text: string, line: number, reading: Reading): Generator<Opening> {
  const locate = locator(reading, { line, column: 1 }, text)
  for (const { 0: typed, 1: marker = '', 2: info = '', index } of text.matchAll(opening)) {
    if (!fenceInfo({ lang: info.trim() }).isCell) continue
    yield { marker, position: locate(index, marker + info), below: text.slice(index + typed.length + 1) }
  }
}

/** Whether the first lines of `code` would hide a cell or a part of it. */
function asksToHide(code: string): boolean {
  for (const [line] of code.matchAll(/^.*\S.*/gm)) {
    if (hideLine.test(line)) return true
    if (!optionLine.test(line)) return false
    if (/\|\s*(?:echo|include)\s*:\s*false/i.test(line)) return true
  }
  return false
}

/** Refuses a cell inside another fence that was left open, or inside code that is made by indenting. */
export function refuseCellInCode(node: Code, reading: Reading): void {
  if (!node.position || !/```|~~~/.test(node.value)) return
  const { line, column } = node.position.start
  const outer = /^(?:`{3,}|~{3,})/.exec(lineOf(reading, line).slice(column - 1))?.[0]
  for (const { marker, position, below } of cellOpenings(node.value, outer ? line + 1 : line, reading)) {
    if (outer && marker.startsWith(outer)) {
      const remedy = `Close that fence with a line of ${outer} above this one. To show a fence inside another, make the outer one longer.`
      fault(reading, { position }, `This cell is inside the fence that opens on line ${line}.`, remedy)
    } else if (!outer && asksToHide(below)) {
      const remedy = 'Indent it no further than the text around it.'
      fault(reading, { position }, 'This cell is indented so far that it would be published as plain text.', remedy)
    }
  }
}

export function refuseCellInFormula(node: Formula, reading: Reading): void {
  const line = node.position?.start.line
  if (!line || !/```|~~~/.test(node.value)) return
  const typed = reading.source.slice(node.position?.start.offset, node.position?.end.offset)
  const remedy = 'End the formula with `$$` above this line.'
  for (const found of cellOpenings(typed, line, reading)) {
    fault(reading, found, `This cell is inside the formula that opens on line ${line}.`, remedy)
  }
}

/** Whether a fence that is no cell asks to be hidden, in no language or one that suggests that it was meant as one. */
export function hidesInVain({ value: code, position }: Code, language: string, source: string): boolean {
  // `{.ts}` is the way to show a cell as it is typed.
  if (language === 'typescript' || !asksToHide(code)) return false
  if (!language) return /[`~]/.test(source.charAt(position?.start.offset ?? -1))
  return nearLanguages.includes(language) || nearMiss(language, ['typescript']) !== undefined
}

export function refuseHidingInShown(node: Code, { language }: FenceInfo, reading: Reading): void {
  if (!hidesInVain(node, language, reading.source)) return
  fault(
    reading,
    node,
    'This fence asks to be hidden, but it is not a cell, so it would be published.',
    'Open it with ```ts to run it unseen, or with ```{.ts} to show it as it is typed.',
  )
}

/** A fence that is slightly off, as with a no-break space before it, leaves its cell in a paragraph. */
export function refuseHidingInProse({ position }: Paragraph, reading: Reading): void {
  const typed = reading.source.slice(position?.start.offset, position?.end.offset)
  const below = /(?:``|~~~)[^`\n]{0,200}\n[>\s]*(?=\/\/)/.exec(typed)
  if (!position || !below || !asksToHide(typed.slice(below.index + below[0].length))) return
  const message = 'This cell asks to be hidden, but its fence is not read as one, so it would be published as text.'
  const remedy = 'Start the line with three backticks, and nothing before them: not even a no-break space.'
  const line = position.start.line + typed.slice(0, below.index).split('\n').length - 1
  fault(reading, { position: positionAt(line, 1, lineOf(reading, line).length) }, message, remedy)
}
