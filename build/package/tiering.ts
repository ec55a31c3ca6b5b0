import { setFlagsFromString } from 'node:v8'

/** Node 20's V8. Later versions have Maglev, a cheaper optimising compiler, and no such flag. */
const isTunable = process.versions.v8.startsWith('11.')
const [usualBudget, patientBudget] = [67_584, 300_000]

let isPatient = false

/**
 * Raises the threshold of V8's optimising compiler, which in a build of many lessons spends a quarter of all CPU time on
 * library code that is hardly hot. That delays a hot loop by a millisecond or so. Code caches made under one setting are
 * rejected under the other, so call it after the usual code has loaded. The flag holds for the whole process, so call it
 * only in one of our own: the command or a runner, and never under `build()`.
 */
export function optimisePatiently(patient: boolean): void {
  if (!isTunable || patient === isPatient) return
  isPatient = patient
  setFlagsFromString(`--interrupt-budget=${patient ? patientBudget : usualBudget}`)
}
