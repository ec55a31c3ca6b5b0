import type { SourceCell } from '../../executor/program.ts'
import { Ids } from '../../join/ids.ts'
import type { Joined } from '../../join/joined.ts'
import { isFormula } from '../../join/page-nodes.ts'
import { splitDefinitions } from '../../join/tex-definitions.ts'
import type { Manifest, Published } from '../../learner/program.ts'
import { showsCode } from '../../lesson/cell-options.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import { fileUrl } from '../../lesson/paths.ts'
import { dataScript } from '../../package/data-script.ts'
import { engineId } from '../../package/dist.ts'
import { digest } from '../../shared/digest.ts'
import { jsonElement, scriptWords } from '../../strings/script-words.ts'
import { programsOf, sourceOf } from '../running/programs.ts'
import { type BrowserFiles, browserFilesOf } from './browser-files.ts'
import type { CarryContext } from './carry.ts'
import { compileProgram } from './compile-program.ts'
import { notebookOf } from './notebook.ts'
import { partsOf } from './parts.ts'

interface Interactive extends Pick<BrowserFiles, 'inputs' | 'diagnostics'> {
  /** The files and packages that readers get. */
  published: string[]
  /** For the end of the article. */
  html: string
  siteFiles: Record<string, string>
}

/** Makes what a page needs in order to run its lesson, or says why it cannot. */
export async function makeInteractive(context: CarryContext, joined: Joined): Promise<Interactive> {
  const { lesson, runs } = context
  const programs = programsOf(lesson).map(({ cells }) => cells)
  const running = new Set(programs.flat())
  const keys = storageKeys(lesson, running)
  const nothing = { html: '', siteFiles: {}, published: [], inputs: [], diagnostics: [] }
  // With no button to press and no control to move, nothing needs publishing.
  const hasControls = joined.inputs.size > 0 || runs[0]?.firstDraw !== undefined
  if (Object.keys(keys).length === 0 && !hasControls) return nothing

  const browserFiles = await browserFilesOf(context)
  const { lessonFiles, files, packages, inputs, diagnostics } = browserFiles
  if (diagnostics.length > 0) return { ...nothing, inputs, diagnostics }
  const { notebook, inputs: images } = notebookOf(context, browserFiles, joined)
  const positions = new Map(lesson.cells.map((cell, position) => [cell, position]))
  const results = new Map(
    programs.flatMap((cells, index) => cells.map((cell, at) => [cell, runs[index]?.recording.cells[at]] as const)),
  )
  const { timeout, description } = lesson.settings
  const cached = runs[0]?.cached ? (await import('./stored-cells.ts')).storedCellsOf(context) : undefined
  const stored = cached?.stored.length ? cached.stored : undefined
  const cachedFile = `${lesson.id}.cached.js`
  const sourceFor = (cell: Cell): SourceCell => ({
    ...sourceOf(cell),
    isCached: cached?.skippable.has(cell) || undefined,
  })
  const content: Omit<Published, 'version'> = {
    timeout,
    cells: lesson.cells.flatMap((cell, position) =>
      running.has(cell) ? { ...sourceFor(cell), position, parts: partsOf(cell, results.get(cell)) } : [],
    ),
    programs: programs.map((cells) => cells.map((cell) => positions.get(cell) as number)),
    lessonFiles,
    program: await compileProgram(programs[0]?.map(sourceFor) ?? [], lessonFiles, stored ?? []),
    cached: stored && { url: fileUrl(lesson.id, cachedFile), reaches: stored.map(({ kept }) => kept.reach) },
    words: scriptWords(lesson.settings, /^(?:live|input|workOffline)/),
    description: description?.includes('{{') ? description : undefined,
    macros: macrosOf(joined),
  }
  const version = short(JSON.stringify([content, notebook, stored && runs[0]?.cached]))
  const [runFile, notebookFile] = [`${lesson.id}.run.js`, `${lesson.id}.notebook.js`]
  const manifest: Manifest = {
    url: fileUrl(lesson.id, runFile),
    notebook: fileUrl(lesson.id, notebookFile),
    version,
    engine: short(engineId()),
    cells: keys,
  }
  return {
    html: jsonElement('sw:cells', manifest),
    siteFiles: {
      [runFile]: dataScript({ version, ...content }),
      [notebookFile]: dataScript(notebook),
      ...(stored && { [cachedFile]: dataScript(stored) }),
    },
    published: [
      lesson.file,
      ...files,
      ...packages,
      ...browserFiles.imported,
      ...(stored ? ['the variables of its cached cells'] : []),
    ],
    inputs: [...inputs, ...images],
    diagnostics: cached?.warnings ?? [],
  }
}

/** Gives a page its buttons while there is nothing to run yet. */
export function idleManifest(lesson: Lesson): string {
  const cells = storageKeys(lesson, new Set(programsOf(lesson).flatMap((program) => program.cells)))
  return jsonElement('sw:cells', {
    url: '',
    notebook: '',
    version: '',
    engine: short(engineId()),
    cells,
  } satisfies Manifest)
}

function macrosOf({ lesson, nodes }: Joined): Published['macros'] {
  const config = lesson.settings.macros
  const defining = nodes.filter(isFormula).filter(({ value }) => splitDefinitions(value).length > 1)
  const formulas = defining.map(({ value, position }) => ({
    tex: value,
    cellsAbove: lesson.cells.findLastIndex(({ line }) => line <= (position?.start.line ?? 0)) + 1,
  }))
  return config || formulas.length > 0 ? { config, formulas } : undefined
}

function short(text: string): string {
  return digest(text).slice(0, 8)
}

/** A reader's edit is saved in localStorage under a hash of the cell's code, so it survives changes around the cell. */
function storageKeys({ cells }: Lesson, running: Set<Cell>): Manifest['cells'] {
  const names = new Ids()
  const keys: Manifest['cells'] = {}
  // Of two cells that are alike, the one in a solution must not take the other's name when it is released.
  const ordered = [...cells.entries()].sort(([, a], [, b]) => Number(!!a.solution) - Number(!!b.solution))
  for (const [position, cell] of ordered) {
    if (!running.has(cell) || !showsCode(cell) || cell.exercise?.role === 'check') continue
    // Starters can be alike, so an exercise's check is hashed too.
    const check =
      cell.exercise &&
      cells.find(({ exercise }) => exercise?.index === cell.exercise?.index && exercise?.role === 'check')
    keys[position] = names.claim(`cell-${short(cell.code.trim() + (check ? `\n${check.code.trim()}` : ''))}`)
  }
  return keys
}
