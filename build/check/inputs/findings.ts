// What a reader would meet at a setting, and not on the published page.
import type { Recording } from '../../executor/recording.ts'
import type { Project } from '../../pipeline/project.ts'
import { type Program, programsOf } from '../../pipeline/running/programs.ts'
import { withSolution } from '../../pipeline/running/run-diagnostics.ts'
import type { CellEvent } from '../../pipeline/running/run-program.ts'
import type { Finished } from '../../pipeline/scheduler/request.ts'
import { join } from '../../pipeline/stages/join.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import type { Rerun, Reruns } from '../reruns.ts'
import { type End, type FoundInput, inputsOf } from './ends.ts'
import { unpublishedNeeds } from './unpublished.ts'
import { takeUnseen } from './unseen.ts'

export interface Findings {
  /** An error would stop a reader's run. A warning would spoil a part of the page. */
  faults: Diagnostic[]
  falseClaims: string[]
  inputs: FoundInput[]
}

type Find = (end: End, onCell: (event: CellEvent) => void) => Promise<Findings>

/** The same fault may be worded otherwise at another setting. */
export function faultKey({ code, place }: Diagnostic): string {
  return [code, place?.file, place?.line, place?.column].join(':')
}

/** Gives a function that runs the lesson at a setting, and then the solutions of the exercises that it reaches. */
export async function findingsAt(project: Project, finished: Finished, reruns: Reruns): Promise<Find> {
  const { lesson, results } = finished
  const [own, ...attempts] = programsOf(lesson) as [Program, ...Program[]]
  const pageFaults = async (recording: Recording): Promise<Diagnostic[]> =>
    (await join(project, lesson, recording, (file) => reruns.quoted(file, 0))).joined.diagnostics
  const written = [...results.diagnostics, ...(await pageFaults(results.recording))]

  return async ({ settings, cell }, onCell) => {
    const run = await reruns.withSettings(lesson, own, settings, onCell)
    const faults = [...runFaults(run), ...unpublishedNeeds(finished, run)]
    const claims = run.recording.cells.flatMap((result) => result.claims)
    if (!hasErrors(faults)) {
      faults.push(...(await pageFaults(run.recording)).map(onPage))
      // An attempt's program is the cells above it, the attempt and its check.
      const solutions = attempts.filter(({ attempt, cells }) => attempt === 'solution' && cell < cells.length - 2)
      for (const program of solutions)
        faults.push(...solutionFaults(program, await reruns.withSettings(lesson, program, settings, onCell)))
    }
    return {
      // A solution's run repeats the cells above it, and so their faults.
      faults: takeUnseen(faults, faultKey, new Set(written.map(faultKey))),
      falseClaims: [...new Set(claims.filter(({ holds }) => !holds).map(({ text }) => text))],
      inputs: inputsOf(run.recording),
    }
  }
}

function runFaults({ diagnostics }: Rerun): Diagnostic[] {
  return diagnostics
    .filter(({ code }) => code !== 'false-claim')
    .map((fault) => (fault.code === 'did-not-throw' ? onPage(fault) : fault))
}

/** A build would refuse it, but a reader's run goes on. The build's remedy assumes that it never works. */
function onPage(fault: Diagnostic): Diagnostic {
  if (fault.severity === 'warning') return fault
  const remedy = 'Make the cells give what the page expects at every setting, or narrow the input.'
  return { ...fault, severity: 'warning', remedy, notes: undefined }
}

function solutionFaults({ cells }: Program, run: Rerun): Diagnostic[] {
  const place = cells.at(-2)?.fence
  const faults = runFaults(run).map((fault) => withSolution(fault, place))
  const claims = run.recording.cells.slice(cells.length - 2).flatMap((result) => result.claims)
  const failed = claims.find(({ holds }) => !holds)
  if (!failed) return faults
  const message = `This exercise's solution fails its check: "${failed.text}"`
  const remedy = 'Work out the expected answer from the input, so that a right answer passes at every setting.'
  return [...faults, { severity: 'warning', code: 'exercise', place, message, remedy }]
}
