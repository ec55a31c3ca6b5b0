import { isString, isStrings, type OptionTable, optionError, type Rule } from '../shared/options.ts'
import { isLanguageTag } from '../strings/tags.ts'
import type { Defaults } from './defaults.ts'
import type { Settings } from './lesson.ts'

export type SettingName = Exclude<keyof Settings, 'strings' | 'macros' | 'bibliographies'>

export const builtInDefaults: Defaults = {
  lang: 'en',
  languages: ['en'],
  interactive: false,
  timeout: 120,
  memory: 2048,
}

export type SettingRule = Rule & { example: string }

const isNumber = (value: unknown): value is number => Number.isFinite(value)
const text = (example: string): SettingRule => ({ accepts: isString, expected: 'text', example })
const isBoolean = (value: unknown): boolean => typeof value === 'boolean'
const flag: SettingRule = { accepts: isBoolean, expected: '`true` or `false`', example: 'true' }
const amount = (unit: string, example: string): SettingRule => ({
  accepts: (value) => isNumber(value) && value > 0,
  expected: `a number of ${unit} above zero`,
  example,
})

const rules: Record<SettingName, SettingRule> = {
  title: text('"Counting words"'),
  description: text('"How a filter learns."'),
  order: { accepts: isNumber, expected: 'a number', example: '2' },
  level: text('beginner'),
  minutes: amount('minutes', '20'),
  lang: { accepts: isLanguageTag, expected: 'a language tag', example: '"hi"' },
  languages: {
    accepts: (value) => Array.isArray(value) && value.length > 0 && value.every(isLanguageTag),
    expected: 'a list of language tags',
    example: '["en", "hi"]',
  },
  bibliography: {
    accepts: (value) => value === false || isString(value) || isStrings(value),
    expected: 'the path of a BibTeX or CSL JSON file, or a list of them',
    example: '"refs.bib"',
  },
  numbered: flag,
  draft: flag,
  solutions: { ...flag, example: 'false' },
  interactive: flag,
  timeout: amount('seconds', '300'),
  memory: amount('megabytes', '4096'),
  echo: flag,
  output: flag,
  include: flag,
  'code-fold': flag,
}

export const settingNames = Object.keys(rules) as SettingName[]

export const settingsTable: OptionTable<SettingRule> & { rules: typeof rules } = {
  rules,
  unknown: (name) => [`\`${name}\` is not a setting.`, 'Remove it.'],
  wrong: (name, value, { expected, example }) => [
    `\`${name}\` must be ${expected}, but it is ${describe(value)}.`,
    `Write it like \`${name}: ${example}\`.`,
  ],
}

/** Returns `value` with its language tags normalised, or throws a `UserError` if the setting does not accept it. */
export function checkSetting<Name extends SettingName>(name: Name, value: unknown): NonNullable<Settings[Name]> {
  const error = optionError(settingsTable, name, value)
  if (error) throw error
  const hyphenate = (tag: unknown): string => String(tag).replaceAll('_', '-')
  const clean = name === 'lang' ? hyphenate(value) : name === 'languages' ? (value as string[]).map(hyphenate) : value
  return clean as NonNullable<Settings[Name]>
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the text ${JSON.stringify(value)}`
  if (Array.isArray(value)) return value.length > 0 ? 'a list of other things' : 'an empty list'
  if (typeof value === 'function') return 'a function'
  return typeof value === 'object' && value !== null ? 'a set of names and values' : `\`${String(value)}\``
}

/** Merges `given` into `defaults`, so that `languages` starts with `lang` whichever of the two was set. */
export function withDefaults<Given extends Partial<Defaults>>(given: Given, defaults: Defaults): Given & Defaults {
  const lang = given.lang ?? given.languages?.[0] ?? defaults.lang
  const languages = given.languages ?? (defaults.languages.length > 1 ? defaults.languages : [])
  return { ...defaults, ...given, lang, languages: [...new Set([lang, ...languages])] }
}
