// The one place that reads V8's error messages, which carry no codes. Everything else goes by `Explanation.code`.

import type { RunCode } from '../../shared/codes.ts'
import { nearest, nearMiss } from '../../shared/nearest.ts'
import { isUserError } from '../../shared/user-error.ts'
import { withAuthorsNames } from '../compile/rewrite/references.ts'
import type { Explanation } from '../program.ts'
import { kitNames } from './api.ts'
import type { Format } from './console.ts'
import { TooMuchOutput } from './recorder.ts'

const longestMessage = 2000

/** What was thrown, without a stack. */
export function thrownText(thrown: unknown, format: Format): string {
  if (!(thrown instanceof Error)) return `Uncaught ${format('%O', thrown)}`
  const text = withAuthorsNames(thrown.message ? `${thrown.name}: ${thrown.message}` : thrown.name)
  return thrown.cause instanceof Error ? `${text}\nCaused by ${thrown.cause.name}: ${thrown.cause.message}` : text
}

const fixOrExpect = 'Fix the code or, if the cell is meant to throw, start it with `//| error: true`.'
const useReader = '`await readCsv(path)`, `readJson` or `readText`'

const fromPython = new Map([
  ['print', 'console.log'],
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
  ['len', '.length'],
  ['str', 'String'],
  ['int', 'parseInt'],
  ['float', 'Number'],
  ['elif', 'else if'],
])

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
  for (const [pattern, code, remedy] of knownErrors) {
    const [found, name] = pattern.exec(message) ?? []
    if (found) return { code, message, name, remedy: typeof remedy === 'string' ? remedy : remedy(name) }
  }
  const called = /^TypeError: (.+?) is not a function/.exec(message)?.[1]
  if (called) return { message, name: called, ...explainUncallable(called) }
  return { code: 'uncaught-error', message, remedy: fixOrExpect }
}

function explainUncallable(called: string): Omit<Explanation, 'message'> {
  const [, owner, method = ''] = /^(.+)\.(\w+)$/.exec(called) ?? []
  const builtIn =
    owner === 'console' ? [console] : owner === 'Math' ? [Math] : [String.prototype, Array.prototype, Number.prototype]
  const methods = builtIn.flatMap(Object.getOwnPropertyNames).filter((name) => name !== 'length')
  if (methods.includes(method)) {
    const remedy = `\`${owner}\` is not the kind of value that has \`${method}\`. Check where it comes from.`
    return { code: 'wrong-kind', name: owner, remedy }
  }
  const near = method === 'append' ? 'push' : method.length > 2 && nearMiss(method, methods)
  if (!near) return { code: 'not-a-function', remedy: fixOrExpect }
  return { code: 'not-a-function', meant: `${owner}.${near}`, remedy: `Did you mean \`${owner}.${near}\`?` }
}

function explainUndefined(name: string, names: string[]): Omit<Explanation, 'message'> {
  const foreign = (remedy: string) => ({ code: 'foreign-name' as const, remedy })
  if (name === 'require') return foreign("Cells are modules. Write `import name from 'package'`.")
  if (name === 'document' || name === 'window')
    return foreign('Cells run without a page. To show something, use `figure` or `table`.')
  const ours = fromPython.get(name)
  if (ours) return { ...foreign(`Did you mean \`${ours}\`?`), meant: ours }

  const code = 'undefined-name'
  if (name === '__dirname' || name === '__filename')
    return { code, remedy: "Use a relative path: cells run in the lesson's folder." }
  if (kitNames.some((known) => known === name))
    return { code, remedy: `A helper file must import it: \`import { ${name} } from 'showwork'\`.` }
  if (name === 'FileAttachment') return { code, remedy: `Read a file beside the lesson with ${useReader}.` }
  if (name === 'display') return { code, remedy: 'To show something, use `console.log`, `figure` or `table`.' }
  // Any letter is one edit from any other.
  const known = [...names, ...kitNames, 'console', 'Math']
  const meant = name.length > 1 ? nearMiss(name, known) : nearest(name, known, 0)
  if (meant) return { code, meant, remedy: `Did you mean \`${meant}\`?` }
  return { code, remedy: `Declare or import \`${name}\` in this cell, or in an earlier one that runs.` }
}
