import { promiseAsList } from '../../executor/kit/missing-await.ts'
import type { RunDiagnostic } from '../../executor/program.ts'
import type { StringKey } from '../../strings/strings.ts'
import { make, withCode } from '../page/dom.ts'
import { say } from './words.ts'

/** By the engine's message, which the worker has put in V8's words. */
const kinds: [RegExp, StringKey][] = [
  [/^Syntax error: (?!A cell with)/, 'liveSyntax'],
  [/^ReferenceError: (\S+) is not defined/, 'liveUnknown'],
  [/^ReferenceError: Cannot access '(.+)' before init/, 'liveEarly'],
  [/^TypeError: Assignment to constant/, 'liveConstant'],
  [/^TypeError: Cannot (?:read|set) properties of/, 'liveMissing'],
  [promiseAsList, 'liveNotList'],
  [/^TypeError: (.+?) is not a function/, 'liveNotFunction'],
  [/Maximum call stack/, 'liveRecursion'],
  [/more than 1 MB of output/, 'liveFlood'],
]

/** One of the build's messages, which are not translated. */
export function inEnglish(message: string): HTMLElement {
  return Object.assign(make('span', '', ...withCode(String(message))), { lang: 'en' })
}

/** What to do about a problem, for a beginner. The build's own remedies speak to authors. */
export function adviceFor({ message, remedy = '' }: RunDiagnostic): HTMLElement | undefined {
  for (const [pattern, key] of kinds) {
    const match = pattern.exec(message)
    if (!match) continue
    const name = match[1] ?? ''
    const meant = /^Did you mean `(.+)`/.exec(remedy)?.[1]
    if (key === 'liveUnknown' && meant) return say('liveMeant', { name, meant })
    if (key !== 'liveUnknown' || !remedy.match(/^(?:To print|Cells)/)) return say(key, { name })
  }
  return remedy && !remedy.includes('//|') ? inEnglish(remedy) : undefined
}
