import { promiseAsList } from '../../executor/kit/missing-await.ts'
import type { Problem } from '../../executor/program.ts'
import type { StringKey } from '../../strings/strings.ts'
import { make, withCode } from '../page/dom.ts'
import { say } from '../page/words.ts'

/** By the engine's message, in the wordings of V8, SpiderMonkey and JavaScriptCore. */
const kinds: [RegExp, StringKey][] = [
  [/^Syntax error: (?!A cell with)/, 'liveSyntax'],
  [/^ReferenceError: (?:(\S+) is not defined|Can't find variable: (\S+))/, 'liveUnknown'],
  [/^ReferenceError: Can(?:not|'t) access .*?'(.+)' before init/i, 'liveEarly'],
  [
    /^TypeError: (?:Assignment to constant|invalid assignment to const|Attempted to assign to readonly)/,
    'liveConstant',
  ],
  [
    /^TypeError: (?:Cannot (?:read|set) properties of|can't access property|(?:undefined|null) is not an object)/,
    'liveMissing',
  ],
  [promiseAsList, 'liveNotList'],
  [/^TypeError: (.+?) is not a function/, 'liveNotFunction'],
  [/Maximum call stack|too much recursion/, 'liveRecursion'],
  [/more than 1 MB of output/, 'liveFlood'],
]

/** One of the build's messages, which are not translated. */
export function inEnglish(message: string): HTMLElement {
  return Object.assign(make('span', '', ...withCode(String(message))), { lang: 'en' })
}

/** What to do about a problem, for a beginner. The build's own remedies speak to authors. */
export function adviceFor({ message, remedy = '' }: Problem): HTMLElement | undefined {
  for (const [pattern, key] of kinds) {
    const match = pattern.exec(message)
    if (!match) continue
    const name = match[1] ?? match[2] ?? ''
    const meant = /^Did you mean `(.+)`/.exec(remedy)?.[1]
    if (key === 'liveUnknown' && meant) return say('liveMeant', { name, meant })
    if (key !== 'liveUnknown' || !remedy.match(/^(?:To print|Cells)/)) return say(key, { name })
  }
  return remedy && !remedy.includes('//|') ? inEnglish(remedy) : undefined
}
