import { setFlagsFromString } from 'node:v8'

/** Later versions have a cheaper compiler for lukewarm code, and no such flag. */
const isTunable = process.versions.v8.startsWith('11.')
const [usualBudget, patientBudget] = [67_584, 300_000]

let isPatient = false

/**
 * In a build of many lessons, V8 spends a quarter of all processor time optimising library code that is only lukewarm.
 * Being patient leaves that code alone, and delays a hot loop by a millisecond or so. Code caches made under one setting
 * are refused under the other, so this is for after the usual code has loaded.
 */
export function optimisePatiently(patient: boolean): void {
  if (!isTunable || patient === isPatient) return
  isPatient = patient
  setFlagsFromString(`--interrupt-budget=${patient ? patientBudget : usualBudget}`)
}
