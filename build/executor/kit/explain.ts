import { nearMiss } from '../../shared/nearest.ts'
import { isUserError } from '../../shared/user-error.ts'
import { withAuthorsNames } from '../compile/references.ts'
import { kitNames } from './api.ts'
import type { Format } from './console.ts'
import { promiseAsList } from './missing-await.ts'

const longestMessage = 2000

/** What was thrown, without a stack. */
export function thrownText(thrown: unknown, format: Format): string {
  if (!(thrown instanceof Error)) return `Uncaught ${format('%O', thrown)}`
  const text = withAuthorsNames(thrown.message ? `${thrown.name}: ${thrown.message}` : thrown.name)
  return thrown.cause instanceof Error ? `${text}\nCaused by ${thrown.cause.name}: ${thrown.cause.message}` : text
}

/** The cause and remedy for something that a cell threw. `names` are those that the lesson declares. */
export function explain(thrown: unknown, format: Format, names: string[]): { message: string; remedy: string } {
  if (isUserError(thrown)) return { message: thrown.message, remedy: thrown.remedy }
  const text = thrownText(thrown, format)
  const message = text.length > longestMessage ? `${text.slice(0, longestMessage)}…` : text
  return { message, remedy: remedyFor(message, names) }
}

function remedyFor(message: string, names: string[]): string {
  const unknown = /^ReferenceError: (\S+) is not defined/.exec(message)?.[1]
  if (unknown) return remedyForUnknown(unknown, names)
  const early = /^ReferenceError: Cannot access '(.+)' before initialization/.exec(message)?.[1]
  if (early) return `Cells run from top to bottom. Declare \`${early}\` above this use of it.`
  if (message.startsWith('TypeError: Assignment to constant')) {
    return 'Declare the name with `let`, or declare it afresh with `const` in a later cell.'
  }
  if (/^TypeError: Cannot (?:read|set) properties of (?:undefined|null)/.test(message)) {
    return 'The value before the dot or bracket is missing. Look for a mistyped name, or an index past the end.'
  }
  if (promiseAsList.test(message))
    return 'If the value comes from `readCsv` or another async function, put `await` before that call. If not, check the name and the kind of value.'
  if (message.includes('Failed to parse URL'))
    return 'To read a file beside the lesson, use `await readCsv(path)`, `readJson` or `readText`.'
  if (message.includes('Maximum call stack'))
    return 'A function keeps calling itself. Give it a case in which it stops.'
  if (message.includes('ENOENT')) return "Paths start from the lesson's own folder. Check the name and its letter case."
  return 'Fix the code or, if the cell is meant to throw, start it with `//| error: true`.'
}

function remedyForUnknown(name: string, names: string[]): string {
  if (name === 'require') return "Cells are modules. Write `import name from 'package'`."
  if (name === '__dirname' || name === '__filename') return "Use a relative path: cells run in the lesson's folder."
  if (name === 'document' || name === 'window')
    return 'Cells run without a page. To show something, use `figure` or `table`.'
  if (kitNames.some((known) => known === name))
    return `A helper file must import it: \`import { ${name} } from 'showwork'\`.`
  if (name === 'FileAttachment')
    return 'Read a file beside the lesson with `await readCsv(path)`, `readJson` or `readText`.'
  if (name === 'display') return 'To show something, use `console.log`, `figure` or `table`.'
  if (name === 'print') return 'To print, call `console.log`.'
  const near = nearMiss(name, [...names, ...kitNames, 'console', 'Math'])
  return near
    ? `Did you mean \`${near}\`?`
    : `Declare or import \`${name}\` in this cell, or in an earlier one that runs.`
}
