// One run stage serves a lesson with its solutions and without. This tells the two lessons' results apart.
import path from 'node:path'
import type { Need, Run } from '../../executor/program.ts'
import type { Recording } from '../../executor/recording.ts'
import { placeholdersIn } from '../../join/quotes.ts'
import { showsCode } from '../../lesson/cell-options.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import { blocksOf, nodesOf } from '../../lesson/nodes.ts'
import { type Diagnostic, hasErrors, warning } from '../../shared/diagnostic.ts'
import { escapeRegExp } from '../../shared/escape-regexp.ts'
import type { Input } from '../../shared/inputs.ts'
import { allProgramsOf, keyOf, type Program, programsOf } from '../running/programs.ts'
import { withoutRepeats } from '../scheduler/lesson-inputs.ts'
import type { Results } from '../stages/run.ts'

/** The results of `lesson`, which have those of the lesson as it was written as `withSolutions`. */
export function splitResults(lesson: Lesson, written: Lesson, all: Results): Results {
  if (hasErrors(all.diagnostics) || !all.runs)
    return { ...all, diagnostics: withoutRepeats(all.diagnostics), withSolutions: all }
  const byKey = new Map(allProgramsOf(lesson).map((program, at) => [keyOf(program), all.runs?.[at] as Run]))
  const resultsOf = (each: Lesson, runs: Run[]): Results => ({
    ...all,
    recording: (runs[0] as Run).recording,
    runs,
    imports: all.imports?.of(each.cells),
  })
  const solved = programsOf(written).map((program): [Program, Run] => [program, byKey.get(keyOf(program)) as Run])
  const withSolutions = resultsOf(
    written,
    solved.map(([, run]) => run),
  )
  const runs = programsOf(lesson).map((program) =>
    withLearnersNeeds(lesson, program, byKey.get(keyOf(program)) as Run, solved),
  )
  const own = resultsOf(lesson, runs)
  const differences = all.untracked ? [] : firstDifference(lesson, own.recording, written, withSolutions.recording)
  return {
    ...own,
    recording: withoutFigures(own.recording, written.withheld?.figures ?? []),
    diagnostics: [
      ...withoutRepeats(all.diagnostics),
      ...differences,
      ...hiddenButPublished(lesson, written, own.recording),
    ],
    withSolutions,
  }
}

/**
 * A starter may throw before its check reads a file, and may leave a file for the learner to read. So it also gets
 * what the solution's run needed, if the exercise names that outside the solution or the check asked for it.
 */
function withLearnersNeeds(lesson: Lesson, { cells, attempt }: Program, run: Run, solved: [Program, Run][]): Run {
  const check = cells.at(-1)
  const isPartner = ([other]: [Program, Run]): boolean =>
    other.attempt === 'solution' && other.cells.at(-1)?.fence.line === check?.fence.line
  const [program, proof] = (attempt && solved.find(isPartner)) || []
  if (!program || !proof) return run
  const text = exerciseText(lesson, cells.slice(-2))
  const isNamed = (name: string): boolean =>
    new RegExp(String.raw`(?<![\w.-])${escapeRegExp(name)}(?![\w-]|\.\w)`).test(text)
  const isNeeded = ({ kind, name, cell }: Need): boolean =>
    (kind === 'data' || kind === 'import') && (cell === program.cells.length - 1 || isNamed(path.posix.basename(name)))
  const needs = (proof.needs ?? []).filter(isNeeded).map(({ kind, name }) => ({ kind, name }))
  return {
    ...run,
    needs: [...(run.needs ?? []), ...needs],
    files: [...(run.files ?? []), ...needs.map(({ name }) => name)],
  }
}

function exerciseText({ tree }: Lesson, own: Cell[]): string {
  const exercise = blocksOf(tree, 'containerDirective').find(({ index }) => index === own[0]?.exercise?.index)
  const prose = nodesOf(exercise ?? { type: 'root', children: [] }).flatMap((node) =>
    node.type === 'text' || node.type === 'inlineCode' ? node.value : [],
  )
  return [...prose, ...own.map(({ code }) => code)].join('\n')
}

/** A figure that a solution places must not fall back to the cell that drew it. */
function withoutFigures({ cells }: Recording, names: string[]): Recording {
  const withheld = new Set(names)
  return {
    cells: cells.map((cell) => ({
      ...cell,
      outputs: cell.outputs.filter((output) => output.kind !== 'figure' || !withheld.has(output.name)),
    })),
  }
}

function firstDifference(lesson: Lesson, without: Recording, written: Lesson, solved: Recording): Diagnostic[] {
  const runs = new Map(written.cells.map(({ fence, run }) => [fence.line, run]))
  const differs = ({ fence, run = -1, options }: Cell): boolean =>
    !options.volatile && JSON.stringify(without.cells[run]) !== JSON.stringify(solved.cells[runs.get(fence.line) ?? -1])
  const cell = lesson.cells.find(differs)
  const message =
    'This cell gives other results after the cells of a solution, so the page will change when that is released.'
  const remedy =
    'Let the solution work on copies of variables, record keys of its own, and draw from an `rng` of its own.'
  return cell ? [warning('solution', cell.fence, message, remedy)] : []
}

/** A reader's browser gets every cell outside the solutions, and an author may well think a hidden one safe. */
function hiddenButPublished(lesson: Lesson, written: Lesson, recording: Recording): Diagnostic[] {
  if (!lesson.settings.interactive) return []
  const keysIn = ({ tree }: Lesson): string[] =>
    nodesOf(tree)
      .flatMap(placeholdersIn)
      .map(({ key }) => key)
  const [theirs, placed] = [new Set(keysIn(written)), new Set(written.withheld?.figures)]
  for (const key of keysIn(lesson)) theirs.delete(key)
  return lesson.cells.flatMap((cell) => {
    const { values = [], outputs = [] } = (!showsCode(cell) && recording.cells[cell.run ?? -1]) || {}
    const [name] = [
      ...values.flatMap(({ key, control }) => (theirs.has(key) && !control ? key : [])),
      ...outputs.flatMap((output) => (output.kind === 'figure' && placed.has(output.name) ? output.name : [])),
    ]
    const message = `Only a withheld solution shows \`${name}\`, but \`interactive: true\` publishes this hidden cell, which makes it.`
    return name ? warning('solution', cell.fence, message, 'Make it in a cell inside the `:::solution`.') : []
  })
}

/** Without the files that only withheld solutions used. */
export function publishedInputs(
  inputs: Input[],
  { runs = [], withSolutions }: Pick<Results, 'runs' | 'withSolutions'>,
): Input[] {
  const theirs = new Set(withSolutions?.runs?.flatMap(({ files }) => files ?? []))
  for (const name of runs.flatMap(({ files }) => files ?? [])) theirs.delete(name)
  return inputs.filter(([, name]) => !theirs.has(name))
}
