import { stripVTControlCharacters } from 'node:util'
import { escapeMarkdown } from '../../shared/escape.ts'
import { fenced } from '../../shared/markdown.ts'
import { type Json, objectIn, textIn } from './json.ts'
import { hides, type Options, readHead, withCollapsed } from './options.ts'
import type { NotebookCell } from './read-notebook.ts'
import { commentedOut, type Segment, type Todo } from './segments.ts'

const longestOutput = 100_000
const widget = 'application/vnd.jupyter.widget-view+json'
const cellMagics = /^%%(bash|sh|html|javascript|js|sql|latex|markdown|ruby|perl|R)\b/

/** A cell in a language that does not run here, with the text that it printed. */
export function otherLanguageCell(cell: NotebookCell, inherited: Options): Segment[] {
  const { options, dropped, code } = readHead(cell.source, withCollapsed(cell), inherited)
  const language = cellMagics.exec(code)?.[1]?.toLowerCase() ?? cell.language
  // A `ts` fence would be a cell, and a magic cannot run.
  const info = /^(?:ts|typescript)$/.test(language) ? '{.ts}' : language
  const fence = fenced(info, [...dropped, code].join('\n'))
  const caption = options.get('caption')
  const title = caption ? `**${escapeMarkdown(caption)}**\n\n` : ''
  const folded = options.get('code-fold') === 'true' ? `:::details[Code]\n${fence}\n:::` : fence
  const [hidesCode, hidesOutput] = [hides(options, 'echo'), hides(options, 'output')]
  const shown =
    hidesCode && hidesOutput ? commentedOut(title + fence) : title + (hidesCode ? commentedOut(fence) : folded)
  const message = `Port this ${hidesCode ? 'hidden ' : ''}${language} cell${caption ? ` (${caption})` : ''}.`
  return [{ text: shown, todos: [{ line: 0, message }] }, ...(hidesOutput ? [] : storedOutputs(cell.outputs))]
}

function storedOutputs(outputs: Json[]): Segment[] {
  const whole = stripVTControlCharacters(outputs.map(outputText).join(''))
  // A progress bar writes its line again after each carriage return.
  const lines = whole
    .split(/\r*\n/)
    .map((line) => line.slice(line.trimEnd().lastIndexOf('\r') + 1).replace(/[^\P{Cc}\t]/gu, ''))
  const text = lines.join('\n').trimEnd()
  const todos = lostOutputs(outputs)
  if (text.length > longestOutput) todos.push({ line: 0, message: 'This output is cut after 100,000 characters.' })
  return [{ text: '', todos }, { text: text && `\n\n${fenced('text', text.slice(0, longestOutput))}` }]
}

function outputText(output: Json): string {
  if (output.output_type === 'stream') return textIn(output.text)
  // A traceback would publish the paths of the author's machine.
  if ('ename' in output) return `${textIn(output.ename)}: ${textIn(output.evalue)}\n`
  const text = displayedText(objectIn(output.data))
  return text && `${text}\n`
}

function displayedText(data: Json): string {
  const plain = textIn(data['text/plain'])
  // Beside a richer form, `<Figure size 640x480>` says nothing.
  const isRepr = Object.keys(data).length > 1 && /^<.*>$/.test(plain.trim())
  return isRepr || !plain ? textIn(data['text/markdown'] ?? data['text/latex']) : plain
}

/** A to-do for each output that has no text, of those whose media type starts with `prefix`. */
export function lostOutputs(outputs: Json[], prefix = ''): Todo[] {
  const types = outputs.flatMap(lostType).filter((type) => type.startsWith(prefix))
  return types.map((type) => ({ line: 0, message: `A stored ${type} output is left out.${remedyFor(type)}` }))
}

function remedyFor(type: string): string {
  if (type === widget) return ' For a slider or a choice, use `input`.'
  return type.startsWith('image/') ? ' Draw it with `figure`.' : ''
}

function lostType(output: Json): string[] {
  const data = objectIn(output.data)
  const types = Object.keys(data).filter((type) => type !== 'text/plain')
  const visual = types.find((type) => type.startsWith('image/') || type === widget)
  return visual ? [visual] : displayedText(data) ? [] : types.slice(0, 1)
}
