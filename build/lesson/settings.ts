import { UserError } from '../shared/user-error.ts'
import type { Defaults } from './defaults.ts'
import type { Settings } from './lesson.ts'

/** The options that front matter can give all of a lesson's cells. */
export type CellDefaults = Partial<Record<'echo' | 'output' | 'include' | 'code-fold', boolean>>

export type SettingName = keyof Settings

export const builtInDefaults: Defaults = {
  lang: 'en',
  languages: ['en'],
  interactive: false,
  timeout: 120,
  memory: 2048,
}

interface Kind {
  accepts(value: unknown): boolean
  expected: string
  example: string
}

const isNumber = (value: unknown): value is number => Number.isFinite(value)
const isLanguage = (value: unknown): boolean =>
  typeof value === 'string' && /^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i.test(value)
const text = (example: string): Kind => ({ accepts: (value) => typeof value === 'string', expected: 'text', example })
const flag: Kind = { accepts: (value) => typeof value === 'boolean', expected: '`true` or `false`', example: 'true' }
const amount = (unit: string, example: string): Kind => ({
  accepts: (value) => isNumber(value) && value > 0,
  expected: `a number of ${unit} above zero`,
  example,
})

const kinds: Record<SettingName, Kind> = {
  title: text('"Counting words"'),
  description: text('"How a filter learns."'),
  order: { accepts: isNumber, expected: 'a number', example: '2' },
  level: text('beginner'),
  minutes: amount('minutes', '20'),
  lang: { accepts: isLanguage, expected: 'a language tag', example: '"hi"' },
  languages: {
    accepts: (value) => Array.isArray(value) && value.length > 0 && value.every(isLanguage),
    expected: 'a list of language tags',
    example: '["en", "hi"]',
  },
  draft: flag,
  interactive: flag,
  timeout: amount('seconds', '300'),
  memory: amount('megabytes', '4096'),
  echo: flag,
  output: flag,
  include: flag,
  'code-fold': flag,
}

export const settingNames = Object.keys(kinds) as SettingName[]

/** Gives `value` as that setting's, or throws a `UserError` if it is of the wrong kind. */
export function checkSetting<Name extends SettingName>(name: Name, value: unknown): NonNullable<Settings[Name]> {
  const { accepts, expected, example } = kinds[name]
  if (!accepts(value)) {
    throw new UserError(
      `\`${name}\` must be ${expected}, but it is ${describe(value)}.`,
      `Write it like \`${name}: ${example}\`.`,
    )
  }
  const hyphenate = (tag: unknown): string => String(tag).replaceAll('_', '-')
  const clean = name === 'lang' ? hyphenate(value) : Array.isArray(value) ? value.map(hyphenate) : value
  return clean as NonNullable<Settings[Name]>
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `the text ${JSON.stringify(value)}`
  if (Array.isArray(value)) return value.length > 0 ? 'a list of other things' : 'an empty list'
  if (typeof value === 'function') return 'a function'
  return typeof value === 'object' && value !== null ? 'a set of names and values' : `\`${String(value)}\``
}

/** Lays `given` over `defaults`, so that `languages` starts with `lang` whichever of the two was set. */
export function withDefaults<Given extends Partial<Defaults>>(given: Given, defaults: Defaults): Given & Defaults {
  const lang = given.lang ?? given.languages?.[0] ?? defaults.lang
  const languages = given.languages ?? (defaults.languages.length > 1 ? defaults.languages : [])
  return { ...defaults, ...given, lang, languages: [...new Set([lang, ...languages])] }
}
