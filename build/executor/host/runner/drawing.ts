import type { Drawing } from '../../kit/kit.ts'
import { enter, session, shared } from './session.ts'

let loaded: Drawing | undefined

/** Loads Plot, and remembers it as it is before a lesson gets it. */
export async function loadDrawing(): Promise<void> {
  if (loaded) return
  // D3 reads the clock as it loads, which is no doing of the lesson.
  const paused = session()
  enter(undefined)
  loaded = await import('../../../figure/drawing.ts')
  for (const root of [loaded.Plot, ...loaded.sharedObjects]) shared.watch(root)
  enter(paused)
}

export function drawing(): Drawing {
  if (!loaded) throw new Error('Import `Plot` and `figure` from `showwork` with `import`, not `require`.')
  return loaded
}
