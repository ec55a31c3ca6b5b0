import path from 'node:path'
import { showsCode } from '../../lesson/cell-options.ts'
import { isWithheld } from '../../lesson/homework/solutions.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { nodesOf } from '../../lesson/nodes.ts'
import { describeLesson } from '../../notebook/export/describe/describe.ts'
import { toNotebook } from '../../notebook/export/ipynb/to-notebook.ts'
import { notebookRuntime } from '../../notebook/export/standalone-code.ts'
import { loweredCells } from '../../pipeline/interactive/carry.ts'
import { refuseCopying } from '../../pipeline/linking/assets.ts'
import type { Project } from '../../pipeline/project.ts'
import { programsOf, sourceOf } from '../../pipeline/running/programs.ts'
import { Batch } from '../../pipeline/scheduler/batch.ts'
import { confirm } from '../../pipeline/scheduler/confirm.ts'
import { withoutRepeats } from '../../pipeline/scheduler/lesson-inputs.ts'
import { SharedLessons } from '../../pipeline/sharing/shared-lessons.ts'
import { UsedLessons } from '../../pipeline/sharing/used-lessons.ts'
import { publishedInputs } from '../../pipeline/solutions/results.ts'
import { join } from '../../pipeline/stages/join.ts'
import { readLesson } from '../../pipeline/stages/read.ts'
import { renderPage } from '../../pipeline/stages/render.ts'
import type { Results } from '../../pipeline/stages/run.ts'
import { CommandError, UsageError } from '../../shared/command-error.ts'
import { counted } from '../../shared/counted.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import { printable } from '../../shared/printable.ts'
import { lessonsAt } from '../lesson-names.ts'
import { text } from '../options.ts'
import { printDiagnostics } from '../terminal.ts'
import { collectCarriedFiles } from './carried-files.ts'
import { courseFiller } from './course-numbers.ts'
import { type ExportFormat, exportTarget, writeExport } from './target.ts'

const extensions: Record<ExportFormat, string> = { ipynb: '.ipynb', script: '.mjs' }

export async function exportCommand(given: string, flags: Record<string, unknown>): Promise<number> {
  const out = text('--out', flags.out)
  const to = formatOf(text('--to', flags.to), out)
  const batch = new Batch(process.cwd())
  await batch.retrying((project) => exportLesson(project, batch, given, to, out))
  return 0
}

async function exportLesson(
  project: Project,
  batch: Batch,
  given: string,
  to: ExportFormat,
  out?: string,
): Promise<void> {
  const [file] = lessonsAt(project, given) as [string]
  const name = out ?? path.basename(file).replace(/\.md$/i, extensions[to])
  const target = exportTarget(project.root, name, to)

  const { lesson, diagnostics } = await readLesson(project, file)
  if (!lesson || hasErrors(diagnostics)) throw new CommandError(...diagnostics)
  const runners = await batch.coldRunners(project)
  const used = new UsedLessons(project, new SharedLessons(project), runners)
  const { recording, inputs, runs = [], imports, ...results } = (await used.run(lesson)) as Results
  confirm(project, [], [...inputs, ...used.inputs])
  stopAtErrors(withoutRepeats([...used.diagnostics, ...results.diagnostics]))
  const { joined } = await join(project, lesson, recording, used.other)
  const { assets, values, formats } = joined
  // A lesson whose page has an error, as in a formula, is not exported either.
  const rendered = await renderPage(project, joined)
  stopAtErrors([
    ...used.diagnostics,
    ...rendered.diagnostics,
    ...assets.flatMap(({ source, place }) => refuseCopying(project, source, place) ?? []),
  ])

  const linked = to === 'ipynb' ? assets.map(({ source }) => source) : []
  const unpacked = publishedInputs(project.fingerprints.packages.unpack(inputs), { ...results, runs })
  const context = { project, lesson, runs, inputs: unpacked, bundler: runners.bundler, imports }
  const carried = await collectCarriedFiles(context, linked)
  // The files that it carries must be those that gave its results.
  confirm(project, [], [...inputs, ...used.inputs])
  const { summary } = rendered
  const filler = await courseFiller(project, summary, batch)
  const unfilled = describeLesson({ ...joined, summary }, carried)
  const description = to === 'ipynb' ? JSON.parse(filler.markup(JSON.stringify(unfilled))) : filler.data(unfilled)
  if (to === 'ipynb') {
    writeExport(target, toNotebook({ lesson: description, runtime: notebookRuntime(description.draws), recording }))
  } else {
    const { toScript } = await import('../../notebook/export/script.ts')
    const cells = programsOf(lesson)[0]?.cells.map(sourceOf) ?? []
    const lowered = await loweredCells(runs)
    writeExport(target, toScript({ lesson: description, cells, lowered, values, carried, formats }))
  }

  await printDiagnostics([...diagnostics, ...results.diagnostics])
  const variables = inputs.flatMap(([kind, key]) => (kind === 'env' && project.config.env?.includes(key) ? key : []))
  const lines = [
    `Wrote ${name}`,
    ...disclosures(
      lesson,
      [...Object.keys(carried.files), ...(imports?.described ?? [])],
      variables,
      results.untracked,
    ),
  ]
  process.stdout.write(`${lines.map(printable).join('\n')}\n`)
}

/** What an author should know before handing the file on. */
function disclosures(
  { cells, tree, withSolutions }: Lesson,
  copies: string[],
  variables: string[],
  untracked?: Results['untracked'],
): string[] {
  const hidden = cells.filter((cell) => cell.options.eval && !showsCode(cell)).length
  const hasSolutions = nodesOf(tree).some((node) => isWithheld(node, cells))
  return [
    hidden > 0 && `It holds the code of ${counted(hidden, 'hidden cell')}, which anyone who has the file can read.`,
    hasSolutions && 'It holds the solutions of the exercises.',
    withSolutions !== undefined && 'It holds no solutions, since `solutions: false` withholds them.',
    ...copies.map((carried) => `It holds a copy of ${carried}`),
    variables.length > 0 && `It holds no environment variables. To run it, set ${variables.join(', ')}.`,
    untracked?.kind === 'subprocess' &&
      'It holds neither the programs that the lesson starts nor the files that they read.',
  ].filter((line) => line !== false)
}

function formatOf(to: string | undefined, out: string | undefined): ExportFormat {
  const formats = Object.keys(extensions) as ExportFormat[]
  const format = formats.find((each) => (to === undefined ? out?.endsWith(extensions[each]) : each === to))
  if (format) return format
  throw new UsageError(
    to === undefined ? 'Add `--to ipynb` or `--to script`.' : `--to takes ipynb or script, not "${to}".`,
  )
}

function stopAtErrors(diagnostics: Diagnostic[]): void {
  if (hasErrors(diagnostics)) throw new CommandError(...diagnostics)
}
