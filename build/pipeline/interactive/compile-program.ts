import { compile } from '../../executor/compile/compile.ts'
import type { SourceCell } from '../../executor/program.ts'
import { forReaders } from '../../executor/worker/for-readers.ts'
import { instrument } from '../../executor/worker/instrument.ts'
import type { LessonFiles, PublishedProgram, StoredCell } from '../../executor/worker/messages.ts'

/** Compiles the lesson's own cells as a reader's worker would, so that it needs no compiler for them. */
export async function compileProgram(
  cells: SourceCell[],
  { lowered }: LessonFiles,
  stored: StoredCell[],
): Promise<PublishedProgram | undefined> {
  // A cached cell that readers must run is compiled by their worker, which then keeps its variables.
  if (cells.filter(({ isCached }) => isCached).length > stored.length) return undefined
  const cached = stored.length > 0 ? await import('../../executor/worker/cached/rewriter.ts') : undefined
  const answers = new Map(lowered)
  const compiled = compile(cells, {
    ...forReaders,
    lower: (code) => answers.get(code) ?? { message: 'This cell was not compiled in the build.', line: 1, column: 1 },
    transform: cached?.rewriter(stored).transform,
  })
  if ('diagnostics' in compiled) return undefined
  const { code, names, locate } = compiled
  const lines = code.split(/\r\n|[\n\r\u2028\u2029]/).map((text, at): PublishedProgram['lines'][number] => {
    const frame = locate({ line: at + 1, column: Math.max(0, text.search(/\S/)) + 1 })
    return frame?.line ? [frame.cell, frame.line] : []
  })
  return { code, instrumented: instrument(code).code, names, lines }
}
