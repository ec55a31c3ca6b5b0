import { type Lower, toJavaScript } from '../../compile/javascript.ts'
import { noMap } from '../erased.ts'
import { engine } from './engine.ts'

/** A page has no esbuild, only its output for the published cells. */
export function lower(code: string): ReturnType<Lower> {
  const answer = engine.page.files.lowered.find(([cell]) => cell === code)?.[1]
  if (answer) return answer
  const erased = toJavaScript(code)
  if (erased.needsCompiler && erased.needsCompiler.syntax !== 'computed-enum') {
    return {
      code: 'needs-compiler',
      message: 'A cell with a namespace, a decorator or `using` runs here only as it was published.',
      remedy: 'Reset this cell, or write it without them.',
      line: erased.needsCompiler.line,
      column: 1,
    }
  }
  return 'message' in erased ? erased : { code: erased.code, map: JSON.stringify(noMap) }
}
