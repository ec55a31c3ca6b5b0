// Finds what would work in the build and fail in a reader's browser.
import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import path from 'node:path'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import { HOSTED, isKit } from '../../executor/node/bundling/names.ts'
import { placeInCell } from '../../lesson/places.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import { escapeRegExp } from '../../shared/escape-regexp.ts'
import { ALL_NAMES } from '../../shared/inputs.ts'
import type { CarriedBundle, CarryContext } from './carry.ts'
import { find, importOf, type PlacedNeed, placeInCells, quoted } from './needs.ts'
import { nodeGlobals } from './node-globals.ts'

interface Source {
  file: string
  text: string
  /** The name of its package, unless it is the author's own. */
  owner: string | undefined
  imports: Bundled['sources'][string]['imports']
}

const optOut = 'or set `interactive: false` for this lesson.'
const usePortableCode = 'Use code that runs in a browser too'
const mayUseNode = /\b(?:process|Buffer)\b/

export function nodeOnly(context: CarryContext, needs: PlacedNeed[], bundle?: CarriedBundle): Diagnostic[] {
  const sources = Object.entries(bundle?.sources ?? {})
    .filter(([file]) => /\.(?:[cm]?[jt]sx?|node)$/.test(file))
    .map(([file, { imports }]) => ({
      file,
      imports,
      owner: bundle?.packageOf(file),
      text: readFileSync(path.resolve(context.project.root, file), 'utf8'),
    }))
  const builtins = needs.filter(({ kind, name, cell }) => kind === 'import' && cell !== undefined && isBuiltin(name))
  const found = [
    ...builtins.map(({ name, place }) => needsModule(place, name)),
    ...sources.flatMap((source) => modulesIn(source, needs)),
    ...globalsIn(context, sources),
  ]
  // The run logged which environment variables it read, but only a text search can find where. So that comes last.
  const all = found.length > 0 ? found : variablesRead(context, sources)
  const { file: lessonFile } = context.lesson
  return all.map((diagnostic) => {
    const file = diagnostic.place?.file ?? lessonFile
    if (!bundle || file === lessonFile) return diagnostic
    const place = importOf(file, bundle, needs) ?? { file: lessonFile }
    return { ...diagnostic, notes: [{ message: 'reached from here', place }] }
  })
}

function cannot(place: Place, cause: string, remedy: string): Diagnostic {
  return error('needs-node', place, `This lesson cannot be interactive: ${cause}.`, `${remedy}, ${optOut}`)
}

function needsModule(place: Place, name: string): Diagnostic {
  const remedy = /^(?:node:)?fs\b/.test(name) ? 'Read data with `readCsv`, `readJson` or `readText`' : usePortableCode
  return cannot(place, `it needs Node's module \`${name}\`, which a browser does not have`, remedy)
}

function needsVariables(place: Place, what: string): Diagnostic {
  const remedy = 'Put the value in a cell or a data file if readers may see it'
  return cannot(place, `it reads ${what}, which a reader's browser does not have`, remedy)
}

/** A `require` or `import()` of one of Node's modules counts only if the run reached it. */
function modulesIn({ file, text, imports }: Source, needs: PlacedNeed[]): Diagnostic[] {
  if (file.endsWith('.node')) return [cannot({ file }, 'it needs a native add-on', usePortableCode)]
  return imports.flatMap(({ path: target, kind }) => {
    if (!target.startsWith(`${HOSTED}:`) || isKit(target)) return []
    const name = target.slice(HOSTED.length + 1)
    const wasLoaded = needs.some((need) => need.kind === 'builtin' && need.name === name)
    if (kind !== 'import-statement' && !wasLoaded) return []
    return needsModule({ file, ...find(text, quoted(name)) }, name)
  })
}

function globalsIn({ lesson }: CarryContext, sources: Source[]): Diagnostic[] {
  const cells = lesson.cells.filter(({ run, exercise }) => run !== undefined || exercise)
  const helpers = sources.filter(({ owner, text }) => !owner && mayUseNode.test(text))
  if (helpers.length === 0 && !cells.some(({ code }) => mayUseNode.test(code))) return []
  const inCells = nodeGlobals(cells.map(({ code }) => code)).flatMap(({ index, line, column, text }) =>
    cells.slice(index, index + 1).map((cell) => ({ text, place: placeInCell(lesson, cell, line, column) })),
  )
  const inHelpers = helpers.flatMap(({ file, text: code }) =>
    nodeGlobals([code]).map(({ line, column, text }) => ({ text, place: { file, line, column } })),
  )
  return [...inCells, ...inHelpers].map(({ text, place }) =>
    text === 'process.env'
      ? needsVariables({ ...place, length: text.length }, 'environment variables')
      : cannot({ ...place, length: text.length }, `it uses \`${text}\`, which only Node has`, 'Do without it'),
  )
}

/** A variable that is neither set nor named by the config is just as absent in a browser. */
function variablesRead({ project, lesson, inputs }: CarryContext, sources: Source[]): Diagnostic[] {
  return inputs.flatMap(([kind, name, fingerprint]) => {
    const isNamed = project.config.env?.includes(name)
    if (kind !== 'env' || name === ALL_NAMES || (!isNamed && fingerprint === 'unset')) return []
    const mention = new RegExp(`\\b${escapeRegExp(name)}\\b`)
    const source = sources.find(({ text }) => find(text, mention))
    const place =
      placeInCells(lesson, lesson.cells, mention) ?? (source && { file: source.file, ...find(source.text, mention) })
    if (!place && !isNamed) return []
    return needsVariables(place ?? { file: lesson.file }, `the environment variable \`${name}\``)
  })
}
