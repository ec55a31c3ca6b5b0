import type { FigureOutput } from '../../../executor/recording.ts'
import { textOutputHtml } from '../../../render/html.ts'
import { parsed } from '../../../theme/client/dom.ts'
import type { Parts } from '../../page/parts.ts'

let guard: typeof import('../figure-guard.ts') | undefined
let drawings = 0

/** Must have ended before `drawingOf` is called. Lessons without figures never load the script. */
export async function loadFigureGuard(parts: Parts): Promise<void> {
  guard ??= (await parts.shared<typeof guard>('figures.js'))()
}

/** Gives `published` itself if the figure is the same, and a message if the guard refuses it. */
export function* drawingOf(output: FigureOutput, published: Element | undefined): Generator<void, Element> {
  try {
    return yield* (guard as NonNullable<typeof guard>).guardedDrawing(output, `live:${++drawings}`, published)
  } catch (thrown) {
    return parsed(textOutputHtml({ kind: 'error', text: (thrown as Error).message }))
  }
}
