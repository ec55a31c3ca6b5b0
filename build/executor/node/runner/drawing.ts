import { types } from 'node:util'
import type { Drawing } from '../../kit/kit.ts'
import { ChangeDetector } from '../../shared-state/change-detector.ts'
import { session, setSession, sharedState } from './session.ts'

let loaded: Drawing | undefined
let plotState: ChangeDetector | undefined
let wasUsed = false

/** Loads Plot, and records its state before a lesson gets it. */
export async function loadDrawing(): Promise<void> {
  if (loaded) return
  // D3 reads the clock as it loads, which must not count against the lesson.
  const paused = session()
  setSession(undefined)
  loaded = await import('../../../figure/drawing.ts')
  plotState = new ChangeDetector(types, sharedState)
  for (const root of [loaded.Plot, ...loaded.sharedObjects]) plotState.watch(root)
  setSession(paused)
}

export function drawing(): Drawing {
  if (!loaded) throw new Error('Import `Plot` and `figure` from `showwork` with `import`, not `require`.')
  wasUsed = true
  return loaded
}

/** Whether the last lesson changed Plot. One that never asked for it cannot have. */
export function drawingChanged(): boolean {
  const mayHaveChanged = wasUsed
  wasUsed = false
  return mayHaveChanged && plotState?.changed() === true
}
