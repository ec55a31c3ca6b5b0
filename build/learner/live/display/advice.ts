import type { RunDiagnostic } from '../../../executor/program.ts'
import type { RunCode } from '../../../shared/codes.ts'
import type { StringKey } from '../../../strings/strings.ts'
import { make, withCode } from '../../../theme/client/dom.ts'
import { say } from '../words.ts'

const adviceByCode = new Map<RunCode | undefined, StringKey>([
  ['syntax-error', 'liveSyntax'],
  ['undefined-name', 'liveUnknown'],
  ['used-before-declaration', 'liveEarly'],
  ['assigned-constant', 'liveConstant'],
  ['missing-value', 'liveMissing'],
  ['missing-await', 'liveNotList'],
  ['not-a-function', 'liveNotFunction'],
  ['stack-overflow', 'liveRecursion'],
  ['too-much-output', 'liveFlood'],
])

/** One of the build's messages, which are not translated. */
export function inEnglish(message: string): HTMLElement {
  return Object.assign(make('span', '', ...withCode(String(message))), { lang: 'en' })
}

/** What to do about a diagnostic, for a beginner. The build's own remedies speak to authors. */
export function adviceFor({ code, name = '', meant, remedy }: RunDiagnostic): HTMLElement | undefined {
  const key = meant ? 'liveMeant' : adviceByCode.get(code)
  if (key) return say(key, { name, meant: meant ?? '' })
  // The remedy for an uncaught error is a cell option, which a learner cannot set.
  return remedy && code !== 'uncaught-error' ? inEnglish(remedy) : undefined
}
