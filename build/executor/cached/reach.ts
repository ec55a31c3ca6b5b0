// Which of a reader's choices a cached cell depends on.
import type { RunState } from '../execution.ts'
import { type Settings, settingOf } from '../inputs.ts'
import type { Reach } from './kept.ts'

/** Called as the cell ends. An input of `idleInputs` counts after all if its key was used again. */
export function reachOf({ recorder, draws, settings, variation }: RunState, idleInputs: string[]): Reach {
  const inputs = [...recorder.values.values()].flatMap(({ key, control }) => {
    const isIdle = idleInputs.includes(key) && !recorder.repeatedKeys.has(key)
    return control && !isIdle ? { key, control, value: settingOf(control, key, settings) } : []
  })
  return { inputs, seed: draws.first === undefined ? undefined : variation }
}

export function holdsFor({ inputs, seed }: Reach, choices: { settings: Settings; seed: number }): boolean {
  const isSame = inputs.every(({ key, control, value }) => Object.is(settingOf(control, key, choices.settings), value))
  return isSame && (seed ?? choices.seed) === choices.seed
}
