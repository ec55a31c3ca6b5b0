// The one place that reads V8's error messages, which carry no codes. Everything else goes by `Explanation.code`.

import type { RunCode } from '../../shared/codes.ts'
import { isUserError } from '../../shared/user-error.ts'
import { withAuthorsNames } from '../compile/rewrite/references.ts'
import type { Explanation } from '../program.ts'
import { kitNames } from './api.ts'
import type { Format } from './console.ts'
import { explainUncallable, explainUndefined, fixOrExpect, useReader } from './explain-name.ts'
import { TooMuchOutput } from './recorder.ts'

const longestMessage = 2000

/** What was thrown, without a stack. */
export function thrownText(thrown: unknown, format: Format): string {
  if (!(thrown instanceof Error)) return `Uncaught ${format('%O', thrown)}`
  const text = withAuthorsNames(thrown.message ? `${thrown.name}: ${thrown.message}` : thrown.name)
  return thrown.cause instanceof Error ? `${text}\nCaused by ${thrown.cause.name}: ${thrown.cause.message}` : text
}

/** The first pattern that matches decides. Its group, if it has one, is the name that the error is about. */
const knownErrors: [RegExp, RunCode, remedy: string | ((name?: string) => string)][] = [
  [
    /^ReferenceError: Cannot access '(.+)' before initialization/,
    'used-before-declaration',
    (name) => `Cells run from top to bottom. Declare \`${name}\` above this use of it.`,
  ],
  [
    /^TypeError: Assignment to constant/,
    'assigned-constant',
    'Declare the name with `let`, or declare it afresh with `const` in a later cell.',
  ],
  [
    /^TypeError: Cannot (?:read|set) properties of (?:undefined|null)/,
    'missing-value',
    'The value before the dot or bracket is missing. Look for a mistyped name, or an index past the end.',
  ],
  [
    // A promise is used as if it were the array or the string that it will give.
    /^TypeError: .+(?:\.(?:map|filter|reduce|forEach|find|slice|sort|toSorted|flatMap|at|split|trim) is not a function| is not iterable)/,
    'missing-await',
    'If the value comes from `readCsv` or another async function, put `await` before that call. If not, check the name and the kind of value.',
  ],
  [/Failed to parse URL/, 'missing-file', `To read a file beside the lesson, use ${useReader}.`],
  [/Maximum call stack/, 'stack-overflow', 'A function keeps calling itself. Give it a case in which it stops.'],
  [/ENOENT/, 'missing-file', "Paths start from the lesson's own folder. Check the name and its letter case."],
]

/** The cause and remedy for something that a cell threw. `names` are those that the lesson declares. */
export function explain(thrown: unknown, format: Format, names: string[]): Explanation {
  if (isUserError(thrown)) {
    const code = thrown instanceof TooMuchOutput ? 'too-much-output' : 'user-error'
    return { code, message: thrown.message, remedy: thrown.remedy }
  }
  const text = thrownText(thrown, format)
  const message = text.length > longestMessage ? `${text.slice(0, longestMessage)}…` : text
  const undefinedName = /^ReferenceError: (\S+) is not defined/.exec(message)?.[1]
  if (undefinedName) return { message, name: undefinedName, ...explainUndefined(undefinedName, names) }
  const misused = /^TypeError: (\w+)(?:\.\w+ is not a function| is not iterable)/.exec(message)?.[1] ?? ''
  if (!names.includes(misused) && kitNames.some((name) => name === misused && name !== 'Plot')) {
    const remedy = `\`${misused}\` is a function of the kit here. For a value of your own, declare it above: \`const ${misused} = …\`.`
    return { code: 'kit-name', message, name: misused, remedy }
  }
  for (const [pattern, code, remedy] of knownErrors) {
    const [found, name] = pattern.exec(message) ?? []
    if (found) return { code, message, name, remedy: typeof remedy === 'string' ? remedy : remedy(name) }
  }
  const called = /^TypeError: (.+?) is not a function/.exec(message)?.[1]
  if (called) return { message, name: called, ...explainUncallable(called) }
  return { code: 'uncaught-error', message, remedy: fixOrExpect }
}
