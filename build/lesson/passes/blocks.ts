import type { List, Parent, Root, RootContent } from 'mdast'
import { warning } from '../../shared/diagnostic.ts'
import { showsCode } from '../cell-options.ts'
import { noteNumbers } from '../code-notes.ts'
import type { Cell, Settings } from '../lesson.ts'
import { checkStrayMarks } from '../lint/stray-marks.ts'
import { placeOf } from '../places.ts'
import { addError, type Reading } from '../reading.ts'
import { alertOf } from './alerts.ts'
import { finishCells, readFence } from './cells.ts'
import { gatherDefinitions } from './definitions.ts'
import { nestBlocks } from './nesting.ts'
import { checkExercise, checkQuiz } from './practice.ts'
import { pairTranslations } from './translations.ts'

const containers = new Set([
  'blockquote',
  'list',
  'listItem',
  'footnoteDefinition',
  'containerDirective',
  'defList',
  'defListDescription',
])

/** Gives the tree its blocks, cells and translations, and returns the cells. */
export function readBlocks(tree: Root, settings: Settings, reading: Reading): Cell[] {
  const cells: Cell[] = []
  let exercises = 0

  function readChildren(parent: Parent, exercise: number | undefined, depth: number): void {
    let children = nestBlocks(parent.children, reading, depth)
    if (parent.type !== 'defList') children = gatherDefinitions(children, reading)
    if (settings.languages.length > 1) {
      checkStrayMarks(children, settings.languages, reading)
      children = pairTranslations(children, settings.lang, reading)
    }
    parent.children = []
    for (const child of children) append(parent.children, read(child, exercise, depth + 1), cells, reading)
  }

  function read(given: RootContent, exercise: number | undefined, depth: number): RootContent {
    if (given.type === 'code') return { ...readFence(given, cells, exercise, reading, settings), meta: given.meta }
    if (!containers.has(given.type)) return given
    const node = given.type === 'blockquote' ? (alertOf(given) ?? given) : given
    if (node.type === 'containerDirective' && node.name === 'exercise') {
      if (exercise !== undefined)
        addError(reading, 'exercise', node, 'This exercise is inside another.', 'Close the first one above it.')
      const first = cells.length
      node.index = exercises++
      readChildren(node, node.index, depth)
      const own = cells.slice(first).filter((cell) => cell.exercise?.index === node.index)
      checkExercise(node, own, settings.interactive, reading)
    } else readChildren(node as Parent, exercise, depth)
    if (node.type === 'containerDirective' && node.name === 'quiz') checkQuiz(node, reading)
    return node
  }

  readChildren(tree, undefined, 0)
  finishCells(cells, reading)
  return cells
}

/** Adds `node` to `siblings`, or to the last of them if the two belong together. */
function append(siblings: RootContent[], node: RootContent, cells: Cell[], reading: Reading): void {
  const last = siblings.at(-1)
  if (node.type === 'code' && node.data?.verdict) {
    const codes = last?.type === 'comparison' ? last.children.filter((child) => child.type === 'code') : []
    const pairs = codes.length === 1 && codes[0]?.data?.verdict !== node.data.verdict
    if (pairs) (last as Parent).children.push(node)
    else siblings.push({ type: 'comparison', children: [node], position: node.position })
  } else if (node.type === 'list' && node.ordered && last) {
    const annotated = markNotes(last.type === 'comparison' ? last.children.at(-1) : last, node, cells, reading)
    ;(annotated && 'children' in last ? (last as Parent).children : siblings).push(node)
  } else siblings.push(node)
}

/** Makes `list` the notes of the code before it, if that has markers. */
function markNotes(before: RootContent | undefined, list: List, cells: Cell[], reading: Reading): boolean {
  const cell = before?.type === 'cell' ? cells[before.index] : undefined
  const numbers = noteNumbers(before?.type === 'code' ? before.value : cell && showsCode(cell) ? cell.code : '')
  if (numbers.length === 0) return false
  list.data = { ...list.data, codeNotes: true }
  if (before?.type === 'code') before.data = { ...before.data, annotated: true }
  const start = list.start ?? 1
  const missing = numbers.find((number) => number < start || number >= start + list.children.length)
  if (missing !== undefined) {
    const message = `The code above has the marker \`<${missing}>\`, but this list has no note ${missing}.`
    reading.diagnostics.push(
      warning('code-note', placeOf(reading, list), message, 'Add the note, or renumber the marker.'),
    )
  }
  return true
}
