import { parseJson } from '../../executor/kit/json.ts'
import { decodeText } from '../../executor/kit/text.ts'
import { isObject } from '../../shared/options.ts'
import { UserError } from '../../shared/user-error.ts'
import { isText, type Json, listIn, objectIn, textIn } from './json.ts'

export interface Notebook {
  metadata: Json
  cells: NotebookCell[]
}

export interface NotebookCell {
  type: string
  /** For code: in lower case, as a fence would name it. */
  language: string
  source: string
  metadata: Json
  outputs: Json[]
  attachments: Json
}

const saveAgain = 'Open it in Jupyter and save it again, or restore it from a copy.'
const kernelLanguages: Record<string, string> = {
  deno: 'typescript',
  tslab: 'typescript',
  jslab: 'javascript',
  ir: 'r',
}
const shortTypes: Record<string, string> = {
  text: 'text/plain',
  html: 'text/html',
  latex: 'text/latex',
  png: 'image/png',
  jpeg: 'image/jpeg',
  svg: 'image/svg+xml',
  javascript: 'application/javascript',
}
const lookalikes: [RegExp, cause: string, remedy: string][] = [
  [/^<{7} /m, 'has the marks of a merge conflict', 'Finish the merge, and import it again.'],
  [/^\s*</, 'is a web page, not a notebook', 'Download the raw file instead of the page that shows it.'],
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer, not a notebook', 'Fetch it with `git lfs pull`.'],
]

/** Reads nbformat 4, and 3 as if it were 4. Anything else is a `UserError`. */
export function readNotebook(bytes: Uint8Array, name: string): Notebook {
  const notebook = objectIn(parse(decodeText(bytes, name), name))
  const { nbformat } = notebook
  if (typeof nbformat !== 'number') {
    const remedy = 'Name an `.ipynb` file that Jupyter saved.'
    throw new UserError(`${name} is JSON but not a notebook: it has no \`nbformat\` number.`, remedy)
  }
  if (nbformat !== 3 && nbformat !== 4) {
    const remedy = 'Convert it with `jupyter nbconvert --to notebook --nbformat 4`.'
    throw new UserError(`${name} is in nbformat ${nbformat}, and Showwork reads nbformat 3 and 4.`, remedy)
  }
  const sheets = nbformat === 3 ? listIn(notebook.worksheets) : [notebook]
  const lists = sheets.map((sheet) => objectIn(sheet).cells)
  if (lists.length === 0 || !lists.every(Array.isArray))
    throw new UserError(`${name} has no list of \`cells\`.`, saveAgain)

  const metadata = objectIn(notebook.metadata)
  const language = languageOf(metadata)
  const cells = lists.flat().map((given, index): NotebookCell => {
    const cell = nbformat === 3 ? upgraded(objectIn(given)) : objectIn(given)
    const lacks =
      typeof cell.cell_type !== 'string' ? 'no `cell_type`' : !isText(cell.source) && 'no text as its `source`'
    if (lacks) throw new UserError(`Cell ${index + 1} of ${name} has ${lacks}.`, saveAgain)
    const own = objectIn(cell.metadata)
    return {
      type: String(cell.cell_type),
      language: fenceName(textIn(objectIn(own.vscode).languageId ?? cell.language)) || language,
      source: textIn(cell.source).replace(/\r\n?/g, '\n').replaceAll('\0', '\ufffd'),
      metadata: own,
      outputs: listIn(cell.outputs).filter(isObject) as Json[],
      attachments: objectIn(cell.attachments),
    }
  })
  return { metadata, cells }
}

function parse(text: string, name: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    const [, cause, remedy = ''] = lookalikes.find(([pattern]) => pattern.test(text)) ?? []
    if (cause) throw new UserError(`${name} ${cause}.`, remedy)
    // The kit's parser names the place and the cause, but would refuse long integers that an output may hold.
    return parseJson(text, name)
  }
}

function languageOf({ kernelspec, language_info: info }: Json): string {
  const kernel = textIn(objectIn(kernelspec).name)
  const named = textIn(objectIn(kernelspec).language) || textIn(objectIn(info).name)
  return fenceName(named) || (Object.hasOwn(kernelLanguages, kernel) && kernelLanguages[kernel]) || 'python'
}

function fenceName(language: string): string {
  return /^[\w+#-]*/.exec(language.toLowerCase())?.[0] ?? ''
}

function upgraded(cell: Json): Json {
  if (cell.cell_type === 'heading') {
    const marks = '#'.repeat(Math.min(6, Math.max(1, Number(cell.level) || 1)))
    return { ...cell, cell_type: 'markdown', source: `${marks} ${textIn(cell.source).replaceAll('\n', ' ')}` }
  }
  const outputs = listIn(cell.outputs).map((given) => {
    const output = objectIn(given)
    const data = Object.entries(shortTypes).flatMap(([short, type]) => (short in output ? [[type, output[short]]] : []))
    return { ...output, data: Object.fromEntries(data) }
  })
  const metadata = { collapsed: cell.collapsed, ...objectIn(cell.metadata) }
  return { ...cell, metadata, source: cell.input ?? cell.source ?? '', outputs }
}
