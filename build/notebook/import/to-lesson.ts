import { textOf } from '../export/ipynb/parts.ts'
import { readSetup } from '../export/ipynb/setup-cell.ts'
import { codeCell } from './code-cell.ts'
import type { ImportContext } from './context.ts'
import type { Destination } from './destination.ts'
import { exportedMacros, lostPlaceholders, meantPlaceholders, neededMacros, takeTitle } from './export-metadata.ts'
import { objectIn, textIn } from './json.ts'
import { lessonFiles } from './lesson-files.ts'
import { notForReaders } from './not-for-readers.ts'
import { otherLanguageCell } from './other-language-cell.ts'
import { unpackFiles } from './packed-files.ts'
import { proseCell } from './prose-cell.ts'
import type { Notebook, NotebookCell } from './read-notebook.ts'
import { repairLesson } from './repair.ts'
import { type RestoredCell, restoreCells } from './restore.ts'
import type { Files } from './safe-paths.ts'
import { joinSegments, type Segment, type Todo, todosOf } from './segments.ts'
import { foreignSettings, frontMatterWith, inheritedOptions, splitFrontMatter } from './settings.ts'

export interface Imported {
  /** The lesson's path in the project. */
  file: string
  text: string
  /** Its pictures, helpers and data. */
  files: Files
  /** What is left for the author to do, by line. */
  todos: Todo[]
}

/** A cell that starts with a magic such as `%%bash` is in another language, whatever the kernel's. */
const runsHere = ({ type, language, source }: NotebookCell): boolean =>
  type === 'code' && /^(?:typescript|javascript|ts|js)$/.test(language) && !/^\s*%%\w/.test(source)

const kitDeclaration = /(?:\b(?:const|let|var|function|import|as)\s|[{,])\s*(read(?:Text|Csv|Json))\b(?!\(['"])/g

const whyDraft: Todo = {
  line: 1,
  message: 'This lesson is a draft, since some cells are not for readers. Deal with them, then remove `draft: true`.',
}

const attemptLeftOut: Segment = {
  text: '',
  todos: [
    { line: 0, message: "The notebook has a learner's attempt here. The lesson has the exercise's starter instead." },
  ],
}

/** Makes the lesson `name` of a notebook. It runs no cell and writes no file. */
export async function toLesson(notebook: Notebook, name: string, destination: Destination): Promise<Imported> {
  const origin = objectIn(notebook.metadata.showwork)
  const setup = notebook.cells.map(({ type, source }) => (type === 'code' ? readSetup(source) : undefined))
  const { files, folder, home } = unpackFiles(setup.find(Boolean)?.carried)
  const file = `${folder}/${name}.md`

  const [first] = notebook.cells
  const front = first && first.type !== 'code' && !first.metadata.showwork ? splitFrontMatter(first.source) : undefined
  const trimmed = notebook.cells.map((cell, index) => ({
    ...cell,
    source: (index === 0 ? front?.rest : undefined) ?? setup[index]?.added ?? cell.source,
  }))
  const cells = restoreCells(trimmed)
  const lost = lostPlaceholders(origin, cells)
  const title = takeTitle(cells, objectIn(origin.settings).title)
  const settings = { ...foreignSettings(front?.matter ?? {}), ...objectIn(origin.settings) }
  const withheld = notForReaders(cells)
  const draft = withheld.some((kinds) => kinds.length > 0) || undefined
  const frontMatter = frontMatterWith(textIn(origin.frontMatter), settings, { title, draft })

  const code = cells.flatMap((cell) => (runsHere(cell) ? cell.source : [])).join('\n')
  const context: ImportContext = {
    ...meantPlaceholders(code, origin),
    files: lessonFiles(file, home, files, destination),
    inherited: inheritedOptions(notebook.metadata, front?.matter ?? {}),
    labels: new Set(),
    shadowed: new Set(Array.from(code.matchAll(kitDeclaration), ([, name = '']) => name)),
  }
  const body = await convertCells(cells, withheld, context)
  // Without front matter, a thematic break on the first line would be read as its opening fence.
  const start = frontMatter || (/^\s*(?:---|\+\+\+)/.test(joinSegments(body)) ? '<!-- -->' : '')
  const whole = [{ text: start && `${start}\n\n` }, ...body, { text: '\n' }]
  const macros = exportedMacros(origin)
  const [segments, errors] = await repairLesson(whole, file, context.files, macros)
  const text = joinSegments(segments)
  const todos = [...(draft ? [whyDraft] : []), ...todosOf(segments), ...errors, ...lost, ...neededMacros(macros, text)]
  return { file, text, files, todos: todos.sort((a, b) => a.line - b.line) }
}

async function convertCells(cells: RestoredCell[], withheld: string[][], context: ImportContext): Promise<Segment[]> {
  const body: Segment[][] = []
  let above: unknown = -1
  for (const [index, cell] of cells.entries()) {
    const origin = objectIn(cell.metadata.showwork)
    const follows = typeof origin.block === 'number' && (origin.block - 1 === above || body.length === 0)
    const segments = await convertCell(cell, follows, context)
    if (segments.length === 0) continue
    const gap = follows && /^[\s>]*\n$/.test(textIn(origin.gap)) ? textIn(origin.gap) : '\n\n'
    body.push(body.length > 0 ? [{ text: gap }] : [], notForReadersTodo(index, withheld[index] ?? []), segments)
    above = origin.block
  }
  return body.flat()
}

function notForReadersTodo(index: number, kinds: string[]): Segment[] {
  const message = `Cell ${index + 1} of the notebook holds ${kinds.join(' and ')}. Remove it, hide it, or keep it on purpose.`
  return kinds.length > 0 ? [{ text: '', todos: [{ line: 0, message }] }] : []
}

/** `follows` tells whether a cell from a lesson is still below the same block, and so in the same list or quote. */
async function convertCell(cell: RestoredCell, follows: boolean, context: ImportContext): Promise<Segment[]> {
  if (cell.type !== 'code') return await proseCell(cell, context)
  const { kind, opening, starter } = objectIn(cell.metadata.showwork)
  if (!cell.source.trim() || kind === 'choices') return []
  if (!runsHere(cell)) return otherLanguageCell(cell, context.inherited)
  const fence = typeof opening === 'string' ? opening.replace(follows ? /^/ : /^[^`~]*/, '') : undefined
  // A lesson's starter must fail its check, which an attempt may pass.
  if (typeof starter === 'string') return [attemptLeftOut, codeCell(cell, starter, context, fence)]
  if (kind !== 'figure') return [codeCell(cell, textOf(cell.parts, 'typed'), context, fence)]

  const added = cell.parts.filter((part) => typeof part === 'string').join('')
  const place = cell.parts.flatMap((part) => (typeof part === 'string' ? [] : { text: part.typed }))
  return added.trim() ? [...place, { text: '\n\n' }, codeCell(cell, added.trim(), context)] : place
}
