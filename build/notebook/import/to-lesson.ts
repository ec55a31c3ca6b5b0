import { textOf } from '../export/ipynb/fill.ts'
import { readSetup } from '../export/ipynb/setup-cell.ts'
import { type CodeContext, codeCell } from './code-cell.ts'
import { joined, type Remark, remarksOf, type Segment } from './draft.ts'
import { fencedCell } from './fenced-cell.ts'
import type { Files } from './files.ts'
import { objectIn, textIn } from './json.ts'
import { mend } from './mend.ts'
import { type Destination, Neighbourhood } from './neighbourhood.ts'
import { lostPlaceholders, meantPlaceholders, takeTitle } from './origin.ts'
import { type ProseContext, proseCell } from './prose-cell.ts'
import type { GivenCell, GivenNotebook } from './read-notebook.ts'
import { type Restored, restoreCells } from './restore.ts'
import { foreignSettings, frontMatterWith, inheritedOptions, splitFrontMatter } from './settings.ts'
import { unpackParcel } from './unpack-parcel.ts'
import { withheldIn } from './withheld.ts'

export interface Imported {
  /** The lesson's path in the project. */
  file: string
  text: string
  /** Its pictures, helpers and data. */
  files: Files
  /** By line. */
  remarks: Remark[]
}

/** A cell that starts with a magic such as `%%bash` is in another language, whatever the kernel's. */
const runsHere = ({ type, language, source }: GivenCell): boolean =>
  type === 'code' && /^(?:typescript|javascript|ts|js)$/.test(language) && !/^\s*%%\w/.test(source)

const whyDraft: Remark = {
  line: 1,
  message: 'This lesson is a draft, since some cells are not for readers. Deal with them, then remove `draft: true`.',
}

/** Makes the lesson `name` of a notebook. It runs no cell and writes no file. */
export async function toLesson(notebook: GivenNotebook, name: string, destination: Destination): Promise<Imported> {
  const origin = objectIn(notebook.metadata.showwork)
  const setup = notebook.cells.map(({ type, source }) => (type === 'code' ? readSetup(source) : undefined))
  const packed = setup.find(Boolean)?.parcel
  const { files, folder, home } = packed
    ? unpackParcel(packed)
    : { files: new Map(), folder: 'lessons', home: 'lessons' }
  const file = `${folder}/${name}.md`
  const around = new Neighbourhood(file, home, files, destination)

  const [first] = notebook.cells
  const front = first && first.type !== 'code' && !first.metadata.showwork ? splitFrontMatter(first.source) : undefined
  const cells = notebook.cells.map((cell, index) => ({
    ...cell,
    source: (index === 0 ? front?.rest : undefined) ?? setup[index]?.added ?? cell.source,
  }))
  const restored = restoreCells(cells)
  const lost = lostPlaceholders(origin, restored)
  const title = takeTitle(cells, restored, objectIn(origin.settings).title)
  const settings = { ...foreignSettings(front?.matter ?? {}), ...objectIn(origin.settings) }
  const withheld = withheldIn(cells)
  const draft = withheld.some((kinds) => kinds.length > 0) || undefined
  const frontMatter = frontMatterWith(textIn(origin.frontMatter), settings, { title, draft })

  const code = cells.flatMap((cell) => (runsHere(cell) ? cell.source : [])).join('\n')
  const context: CodeContext & ProseContext = {
    ...meantPlaceholders(code, origin),
    pictures: around.pictures,
    inherited: inheritedOptions(notebook.metadata, front?.matter ?? {}),
    labels: new Set(),
    neighbours: { hasPackage: destination.hasPackage, bring: (path) => around.bring(path), isKit: kitTest(code) },
  }
  const body = await convertCells(cells, restored, withheld, context)
  // Without front matter, a rule in the first line would be taken for the start of some.
  const start = frontMatter || (/^\s*(?:---|\+\+\+)/.test(joined(body)) ? '<!-- -->' : '')
  const { segments, faults } = await mend([{ text: start && `${start}\n\n` }, ...body, { text: '\n' }], file, around)
  const remarks = [...(draft ? [whyDraft] : []), ...remarksOf(segments), ...faults, ...lost]
  return { file, text: joined(segments), files, remarks: remarks.sort((a, b) => a.line - b.line) }
}

async function convertCells(
  cells: GivenCell[],
  restored: Restored[],
  withheld: string[][],
  context: CodeContext & ProseContext,
): Promise<Segment[]> {
  const body: Segment[][] = []
  let above: unknown = -1
  for (const [index, cell] of cells.entries()) {
    const origin = objectIn(cell.metadata.showwork)
    const follows = typeof origin.block === 'number' && (origin.block - 1 === above || body.length === 0)
    const segments = await convertCell(cell, restored[index] ?? [], follows, context)
    if (segments.length === 0) continue
    const gap = follows && /^[\s>]*\n$/.test(textIn(origin.gap)) ? textIn(origin.gap) : '\n\n'
    body.push(body.length > 0 ? [{ text: gap }] : [], withheldRemark(index, withheld[index] ?? []), segments)
    above = origin.block
  }
  return body.flat()
}

function withheldRemark(index: number, kinds: string[]): Segment[] {
  const message = `Cell ${index + 1} of the notebook holds ${kinds.join(' and ')}. Remove it, hide it, or keep it on purpose.`
  return kinds.length > 0 ? [{ text: '', remarks: [{ line: 0, message }] }] : []
}

/** `follows` tells whether a cell from a lesson is still below the same block, and so in the same list or quote. */
async function convertCell(
  cell: GivenCell,
  parts: Restored,
  follows: boolean,
  context: CodeContext & ProseContext,
): Promise<Segment[]> {
  if (cell.type !== 'code') return await proseCell(cell, parts, context)
  const { kind, opening } = objectIn(cell.metadata.showwork)
  if (!cell.source.trim()) return []
  if (!runsHere(cell)) return fencedCell(cell, context.inherited)
  const fence = typeof opening === 'string' ? opening.replace(follows ? /^/ : /^[^`~]*/, '') : undefined
  if (kind !== 'figure') return [codeCell(cell, textOf(parts, 'typed'), fence, context)]

  const added = parts
    .filter((part) => typeof part === 'string')
    .join('')
    .trim()
  const place = parts.flatMap((part) => (typeof part === 'string' ? [] : { text: part.typed }))
  return added ? [...place, { text: '\n\n' }, codeCell(cell, added, undefined, context)] : place
}

/** A notebook may have a `readText` of its own. */
function kitTest(code: string): (name: string) => boolean {
  const taken = new Set(
    Array.from(
      code.matchAll(/(?:\b(?:const|let|var|function|import|as)\s|[{,])\s*(read(?:Text|Csv|Json))\b(?!\(['"])/g),
      ([, name]) => name,
    ),
  )
  return (name) => !taken.has(name)
}
