import type { Message, PartialMessage } from 'esbuild'
import { isUserError } from '../../../shared/user-error.ts'
import type { Position } from '../../program.ts'
import { packageNameOf } from './resolution.ts'

/** esbuild counts columns in bytes, from 0. */
export function positionOf({ location }: Message): Position {
  if (!location) return { line: 1, column: 1 }
  return { line: location.line, column: Buffer.from(location.lineText).toString('utf8', 0, location.column).length + 1 }
}

export function sentence(text: string): string {
  return /[.?]$/.test(text) ? text : `${text.replace(/:$/, '')}.`
}

/** A plugin's result for a module that does not exist. */
export function notFound(specifier: string): { errors: PartialMessage[] } {
  return { errors: [{ text: 'Not found', detail: { unresolved: specifier } }] }
}

/** The specifier that was not found, if that is the error. esbuild's own errors have no ids, only their text. */
export function unresolved({ text, detail }: Message): string | undefined {
  return detail?.unresolved ?? /^Could not resolve "(.*)"$/.exec(text)?.[1]
}

export function explainBundling(message: Message): { message: string; remedy: string } {
  if (isUserError(message.detail)) return { message: message.detail.message, remedy: message.detail.remedy }
  const specifier = unresolved(message)
  if (specifier !== undefined)
    return { message: `\`${specifier}\` cannot be found.`, remedy: remedyForMissing(specifier) }
  if (message.text.startsWith('No loader')) {
    const remedy = 'Import only `.ts`, `.js` and `.json` files. Read others with `readCsv` or `readText`.'
    const text = message.text.replace(/^No loader is configured for (".*?") files: /, 'A $1 file cannot be imported: ')
    return { message: sentence(text), remedy }
  }
  const suggestion = message.notes.find(({ text }) => text.startsWith('Did you mean'))?.text
  return { message: sentence(message.text), remedy: suggestion ?? 'Correct the imported file at this place.' }
}

function remedyForMissing(specifier: string): string {
  if (/^[./]/.test(specifier))
    return 'Check the path and its letter case. It starts from the folder of the file that imports.'
  if (/^(?:npm|jsr|https?):/.test(specifier))
    return 'Install the package with `npm install`, and import it by its bare name.'
  return `Install it with \`npm install ${packageNameOf(specifier)}\` or, if it is a file of yours, start the path with \`./\`.`
}

export function messagesOf(thrown: unknown): [Message, ...Message[]] {
  const { errors } = thrown as { errors?: Message[] }
  if (!errors?.[0]) throw thrown
  return errors as [Message, ...Message[]]
}
