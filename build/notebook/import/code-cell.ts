import { toJavaScript } from '../../executor/compile/javascript.ts'
import { headOf, optionLine } from '../../lesson/cell-options.ts'
import { continuation, marksAround } from '../../shared/markdown.ts'
import type { ImportContext } from './context.ts'
import { rewriteForNode } from './deno-to-node.ts'
import { type Options, readHead, withCollapsed } from './options.ts'
import { lostOutputs } from './other-language-cell.ts'
import type { NotebookCell } from './read-notebook.ts'
import { joinSegments, lineCount, type Segment, type Todo, todosOf } from './segments.ts'

/** A TypeScript or JavaScript cell, as a lesson's. `opening` is its fence, if it came from a lesson. */
export function codeCell(cell: NotebookCell, source: string, context: ImportContext, opening?: string): Segment {
  const [, lead = '', marks = '```', info = 'ts'] = /^([^`~\n]*)(`{3,}|~{3,})(.*)$/.exec(opening ?? '') ?? []
  // Export collapses a check and lets a starter throw, though the lesson says neither.
  const metadata = /\b(?:starter|check)\b/.test(info) ? {} : withCollapsed(cell)
  const { options, dropped, code } = readHead(source, metadata, context.inherited, opening !== undefined)
  // Any `//|` line that is left is not an option, and would be refused as a misplaced one.
  const plain = code.replace(/^.*$/gm, (line) => (optionLine.test(line) ? line.replace('|', ' :') : line))
  const rewritten = rewriteForNode(plain, context)
  const body = joinSegments(rewritten)
  const todos = todosOf(rewritten)
  const threw = cell.outputs.some(
    ({ output_type, ename }) => /^(?:py)?err/.test(String(output_type)) && ename !== 'KeyboardInterrupt',
  )
  if (threw && !opening && todos.length === 0) options.set('error', 'true')
  if (options.get('error') !== 'true' && options.get('eval') !== 'false') todos.push(...syntaxErrors(body))

  if (!opening) todos.push(...lostOutputs(cell.outputs, 'image/'))

  const label = options.get('label')?.toLowerCase()
  if (label && context.labels.has(label)) options.delete('label')
  else if (label) context.labels.add(label)
  const caption = options.get('caption')
  if (caption && !opening) options.set('caption', caption.replace(/\\?\{(?=\{)/g, '\\{'))

  const head = [
    ...headLines(options, opening ? source : ''),
    ...dropped.map((line) => line.replace(/^[^|]*\|/, '// Was:')),
  ]
  const lines = [...head, ...(body ? body.split('\n') : [])]
  const fence = marksAround(lines.filter((line) => /^\s*[`~]+\s*$/.test(line)).join('\n'), marks[0], marks.length)
  const indent = continuation(lead)
  const indented = [...lines, fence].map((line) => (line ? indent + line : indent.trimEnd()))
  return {
    text: [`${lead}${fence}${info}`, ...indented].join('\n'),
    todos: todos.map(({ line, message }) => ({ line: line + head.length, message })),
  }
}

/** The option lines that the author typed, as long as they still say all that `options` do. */
function headLines(options: Options, source: string): string[] {
  const typed = source ? headOf(source.split('\n')) : []
  const said = readHead(typed.join('\n'), {}, new Map())
  const implied = (name: string): boolean => ['echo', 'output'].includes(name) && options.get('include') === 'false'
  const wanted = [...options].filter(([name]) => !implied(name))
  const isExact = typed.every(
    (line) => !optionLine.test(line) || /^[/ |]+(?:(?:caption|label):\s*\S.*|[a-z-]+:\s*(?:true|false)\s*)$/.test(line),
  )
  const agrees =
    wanted.every(([name, value]) => said.options.get(name) === value) &&
    [...said.options.keys()].every((name) => options.has(name))
  return isExact && agrees && said.dropped.length === 0 ? typed : wanted.map(([name, value]) => `//| ${name}: ${value}`)
}

function syntaxErrors(code: string): Todo[] {
  const result = toJavaScript(code)
  // Decorators and `using` are valid, but only esbuild compiles them.
  if (!('message' in result) || result.needsCompiler) return []
  return [{ line: Math.min(result.line, lineCount(code)), message: `Syntax error: ${result.message}` }]
}
