import { UsageError } from '../shared/command-error.ts'
import { strings } from '../strings/strings.ts'
import { isLanguageTag } from '../strings/tags.ts'

/** Prints the built-in words, as JSON that a config can import. */
export function stringsCommand(lang = 'en'): number {
  if (!isLanguageTag(lang)) throw new UsageError(`"${lang}" is not a language tag, such as "hi" or "pt-BR".`)
  process.stdout.write(`${JSON.stringify(strings({ lang }), null, 2)}\n`)
  return 0
}
