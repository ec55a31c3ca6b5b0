// Checks the config's `strings`.
import { CommandError } from '../shared/command-error.ts'
import { type Diagnostic, error, type Place } from '../shared/diagnostic.ts'
import { nearMiss } from '../shared/nearest.ts'
import { isObject, typeName } from '../shared/options.ts'
import { english, type StringKey, type StringsByLanguage } from './strings.ts'
import { isLanguageTag, plainTag } from './tags.ts'

type Fault = [message: string, remedy: string]

const keys = Object.keys(english) as StringKey[]
const usage = "Write it like `strings: { es: { next: 'Siguiente' } }`."
const blanksIn = (text: string): string[] => text.match(/\{\w+\}/g) ?? []

/** Gives the words with plain tags and on one line each, or fails with all that is wrong in them. */
export function checkStrings(given: object, placeOf: (...path: string[]) => Place): StringsByLanguage {
  const checked: StringsByLanguage = {}
  const diagnostics: Diagnostic[] = []
  const report = (fault: Fault, ...path: string[]): unknown =>
    diagnostics.push(error('config', placeOf('strings', ...path), ...fault))
  for (const [tag, set] of Object.entries(given).filter(isSet)) {
    const fault = languageFault(tag, set, checked)
    if (fault) {
      report(fault, tag)
      continue
    }
    const words: Record<string, string> = {}
    for (const [key, text] of Object.entries(set).filter(isSet)) {
      const fault = Object.hasOwn(english, key) ? textFault(tag, key as StringKey, text) : keyFault(tag, key)
      if (fault) report(fault, tag, key)
      else words[key] = (text as string).trim().replace(/\s*[\n\r]\s*/g, ' ')
    }
    checked[plainTag(tag)] = words
  }
  if (diagnostics.length > 0) throw new CommandError(...diagnostics)
  return checked
}

function isSet([, value]: [string, unknown]): boolean {
  return value !== undefined
}

function languageFault(tag: string, set: unknown, checked: StringsByLanguage): Fault | undefined {
  if (!isObject(set))
    return [`In \`strings\`, \`${tag}\` must be a language's words, but it is ${typeName(set)}.`, usage]
  if (!isLanguageTag(tag)) return [`In \`strings\`, \`${tag}\` is not a language tag.`, 'Use one like `es` or `pt-BR`.']
  if (Object.hasOwn(checked, plainTag(tag))) return [`\`strings\` has the language \`${tag}\` twice.`, 'Keep one.']
  return undefined
}

/** An author may also have taken the English text for the key, as with `run` for `workRun`. */
function keyFault(tag: string, key: string): Fault {
  const meant = nearMiss(key, keys) ?? keys.find((each) => nearMiss(key, [english[each]]))
  const remedy = meant ? `Did you mean \`${meant}\`?` : 'Remove it. `showwork strings` lists the keys.'
  return [`The interface has no text \`${key}\`, which \`strings\` gives for \`${tag}\`.`, remedy]
}

function textFault(tag: string, key: StringKey, text: unknown): Fault | undefined {
  const subject = `In \`strings\`, \`${key}\` of \`${tag}\``
  const model = `In English it is ${JSON.stringify(english[key])}.`
  if (typeof text !== 'string') return [`${subject} must be text, but it is ${typeName(text)}.`, model]
  if (!text.trim()) return [`${subject} is empty.`, `Write its text, or remove it. ${model}`]
  if (/[^\P{Cc}\s]|\p{Noncharacter_Code_Point}|\p{Cs}/u.test(text))
    return [`${subject} has a character that a page cannot show.`, 'Type the text again.']
  const [wanted, found] = [blanksIn(english[key]), blanksIn(text)]
  const lost = wanted.find((blank) => !found.includes(blank))
  const unknown = found.find((blank) => !wanted.includes(blank))
  if (lost && unknown)
    return [`${subject} has \`${unknown}\` and lacks \`${lost}\`.`, `Did you mean \`${lost}\`? ${model}`]
  if (lost) return [`${subject} lacks \`${lost}\`.`, `Put \`${lost}\` where its value belongs. ${model}`]
  if (unknown) return [`${subject} has \`${unknown}\`, which nothing fills.`, `Remove it. ${model}`]
  return undefined
}
