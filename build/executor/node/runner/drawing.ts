import type { Drawing } from '../../kit/kit.ts'
import { Footprint } from './footprint.ts'
import { enter, session, shared } from './session.ts'

let loaded: Drawing | undefined
let footprint: Footprint | undefined
let wasHandedOut = false

/** Loads Plot, and remembers it as it is before a lesson gets it. */
export async function loadDrawing(): Promise<void> {
  if (loaded) return
  // D3 reads the clock as it loads, which is no doing of the lesson.
  const paused = session()
  enter(undefined)
  loaded = await import('../../../figure/drawing.ts')
  footprint = new Footprint(shared)
  for (const root of [loaded.Plot, ...loaded.sharedObjects]) footprint.watch(root)
  enter(paused)
}

export function drawing(): Drawing {
  if (!loaded) throw new Error('Import `Plot` and `figure` from `showwork` with `import`, not `require`.')
  wasHandedOut = true
  return loaded
}

/** Whether the last lesson changed Plot. One that never asked for it cannot have. */
export function drawingChanged(): boolean {
  const isSuspect = wasHandedOut
  wasHandedOut = false
  return isSuspect && footprint?.changed() === true
}
