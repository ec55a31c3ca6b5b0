import { type Lower, toJavaScript } from '../compile/javascript.ts'
import { noMap } from './erased.ts'
import type { LessonFiles } from './messages.ts'

const needsFullCompiler = /^[ \t]*(?:@\w|(?:export |declare )*(?:namespace|module) [\w.]+ *\{|(?:await )?using \w+ *=)/m

/** A page has no full compiler, only its answers for the published cells. */
export function lowering({ lowered }: LessonFiles): Lower {
  const answers = new Map(lowered)
  return (code) => {
    const answer = answers.get(code)
    if (answer) return answer
    const beyond = needsFullCompiler.exec(code)
    if (beyond) {
      return {
        code: 'needs-compiler',
        message: 'A cell with a namespace, a decorator or `using` runs here only as it was published.',
        remedy: 'Reset this cell, or write it without them.',
        line: code.slice(0, beyond.index).split('\n').length,
        column: 1,
      }
    }
    const erased = toJavaScript(code)
    return 'message' in erased ? erased : { code: erased.code, map: JSON.stringify(noMap) }
  }
}
