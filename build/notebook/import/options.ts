// How other tools hide and caption cells, as Showwork's options.
import { hideLine, isLabel, optionLine, optionNames } from '../../lesson/cell-options.ts'
import { hidingComments } from '../../lesson/hiding/comments.ts'
import { hiddenByTag, plainName } from '../../lesson/hiding/words.ts'
import { type Json, objectIn, textIn } from './json.ts'
import type { NotebookCell } from './read-notebook.ts'

/** By Showwork's names, with the values as an option line has them. */
export type Options = Map<string, string>

/** Tags and bare directives beyond those that a lesson's checks know, without their dashes and underscores. */
const marks: [RegExp, name: string, value: string][] = [
  [/^remove$/, 'include', 'false'],
  [/^collapse(?:outputs?|stdout|stderr)$/, 'output', 'false'],
  [/^collapse(?:hide|input)?$/, 'code-fold', 'true'],
  [/^raisesexception$/, 'error', 'true'],
  [/^(?:skipexecution|notest)$/, 'eval', 'false'],
]
const hiding = ['include', 'echo', 'output']
const directive = /^\s*(?:#|\/\/+|--|%)\s*\|\s*([\w.-]+)\s*(?:[:=]\s*(.*?))?\s*$/
const bareDirective = /^\s*(?:#|\/\/)\s*(hide[-_](?:input|output|code|cell)|collapse(?:[-_]\w+)?)\s*$/i

const colabForm = /^#\s*@title\b.*\bdisplay-mode\s*:\s*["']form["']/
/** Watson Studio's mark for a cell with credentials, and nbgrader's for hidden tests. */
const secretMark = /^\s*(?:#+|\/\/+)\s*(?:@hidden_cell|BEGIN HIDDEN TESTS)\b/

interface Head {
  options: Options
  /** The directives that Showwork has no option for. */
  dropped: string[]
  /** Without its directives. */
  code: string
}

/** `inherited` holds what the notebook says of all its cells. If the cell `isFromLesson`, a comment ends the head. */
export function readHead(source: string, metadata: Json, inherited: Options, isFromLesson = false): Head {
  const options: Options = new Map(inherited)
  const dropped: string[] = []
  const code: string[] = []
  let inHead = true
  for (const line of source.split('\n')) {
    if (isFromLesson && line.trim() && !optionLine.test(line) && !hideLine.test(line)) inHead = false
    const [, name, value] = directive.exec(line) ?? (inHead ? bareDirective.exec(line) : undefined) ?? []
    if ((inHead && colabForm.test(line)) || secretMark.test(line)) mark(options, 'hide-input')
    const isOption = name !== undefined && (inHead || hiding.includes(name))
    if (isOption && setOption(options, name, value)) continue
    if (isOption) dropped.push(line.trim())
    else if (inHead && hideLine.test(line.replace(/^\s*#+/, '//'))) options.set('include', 'false')
    else if (inHead && /^\s*(?:#|\/\/)\|\s*- /.test(line)) mark(options, line.replace(/^.*?- /, ''))
    else if (line.trim() || code.length > 0) code.push(line)
    inHead &&= /^\s*(?:$|#|\/\/|%|--)/.test(line)
  }
  for (const { option } of hidingComments(code.join('\n'))) options.set(option, 'false')
  for (const [name, value] of optionsOfMetadata(metadata)) options.set(name, value)
  return { options, dropped, code: code.join('\n').trimEnd() }
}

export function setOption(options: Options, name: string, given: string | undefined): boolean {
  const value = given?.replace(/^(["'])(.*)\1$/, '$2')
  if (name === 'tags') return (value?.match(/[\w-]+/g) ?? []).filter((tag) => mark(options, tag)).length > 0 || !value
  if (!value || (/^hid/i.test(name) && /^(?:true|yes)$/i.test(value))) return mark(options, name)
  if (name === 'results' && /^(?:hide|false)$/i.test(value)) return mark(options, 'hide-output')
  if (!optionNames.includes(name) || (name === 'label' && !isLabel(value))) return false
  const isFalse = /^(?:false|no|off|0|f)\b/i.test(value) || (name === 'code-fold' && value === 'show')
  options.set(name, name === 'caption' || name === 'label' ? value : String(!isFalse))
  return true
}

function mark(options: Options, word: string): boolean {
  const hidden = hiddenByTag(word)
  const [, name = hidden, value = 'false'] = marks.find(([pattern]) => pattern.test(plainName(word))) ?? []
  if (name) options.set(name, value)
  return name !== undefined
}

export function optionsOfMetadata(metadata: Json): Options {
  const options: Options = new Map()
  const jupyter = objectIn(metadata.jupyter)
  for (const tag of [metadata.tags].flat()) mark(options, textIn(tag))
  // Other tools write `hide_input`, `hideCode`, `_kg_hide-input`, `is_code_hidden` and the like. `hidden` only means
  // under a folded heading.
  for (const [name, value] of Object.entries(metadata))
    if (value === true && /^(?:_kg_)?hide|^is_\w+_hidden$/.test(name))
      mark(options, name.replace(/^_kg_/, '').replace(/^is_(\w+)_hidden$/, 'hide-$1'))
  if (metadata.nbsphinx === 'hidden') mark(options, 'hide')
  if (jupyter.source_hidden === true || metadata.inputHidden === true || metadata.cellView === 'form')
    mark(options, 'hide-input')
  if (jupyter.outputs_hidden === true || metadata.outputHidden === true) mark(options, 'hide-output')
  return options
}

/** Classic Jupyter also calls a cell `collapsed` that has no output to collapse. */
export function withCollapsed({ metadata, outputs }: NotebookCell): Json {
  return metadata.collapsed === true && outputs.length > 0 ? { ...metadata, outputHidden: true } : metadata
}

/** nbdev and fastpages hide prose with a first line as they do code. With a space, `# Hide` is a heading. */
export function hidesProse({ source, metadata }: NotebookCell): boolean {
  const [first = ''] = /^\s*#(?:\|.*|hide(?=[ \t]*\n))/.exec(source) ?? []
  return hides(readHead(first, metadata, new Map()).options, 'echo')
}

export function hides(options: Options, part: 'echo' | 'output'): boolean {
  return options.get('include') === 'false' || options.get(part) === 'false'
}
