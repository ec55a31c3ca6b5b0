import { checkSetting, type SettingName, type SettingRule, settingsTable } from '../../lesson/settings.ts'
import { CommandError } from '../../shared/command-error.ts'
import { error, type Place } from '../../shared/diagnostic.ts'
import { isObject, isString, isStrings, type OptionTable, optionError } from '../../shared/options.ts'
import type { Config } from './config.ts'

const address = (example: string): SettingRule => ({
  accepts: (value) => isString(value) && /^https?:\/\//.test(value) && URL.canParse(value),
  expected: 'a whole web address',
  example,
})
const plugins: SettingRule = {
  accepts: (value) => Array.isArray(value) && value.every((entry) => Object(entry) === entry),
  expected: 'a list of imported plugins',
  example: '[plugin, [other, options]]',
}

/** The settings that the front matter has too. */
const shared = ['title', 'description', 'lang', 'languages', 'interactive', 'timeout', 'memory'] satisfies SettingName[]
const ownRules: Record<Exclude<keyof Config, (typeof shared)[number]>, SettingRule> = {
  url: address("'https://example.org/course/'"),
  repo: address("'https://github.com/owner/name'"),
  css: {
    accepts: (value) => isString(value) || isStrings(value),
    expected: 'the path of a style sheet, or a list of them',
    example: "'site.css'",
  },
  env: { accepts: isStrings, expected: 'a list of names of environment variables', example: "['TERM_NAME']" },
  strings: { accepts: isObject, expected: 'words by language', example: "{ es: { next: 'Siguiente' } }" },
  macros: { accepts: isObject, expected: 'TeX by the name of its macro', example: "{ '\\\\E': '\\\\mathbb{E}' }" },
  bibliography: settingsTable.rules.bibliography,
  solutions: settingsTable.rules.solutions,
  remarkPlugins: plugins,
  rehypePlugins: plugins,
}
const rules = { ...Object.fromEntries(shared.map((name) => [name, settingsTable.rules[name]])), ...ownRules }
const table: OptionTable<SettingRule> = {
  rules,
  unknown: (name) => [
    `The config has no setting \`${name}\`.`,
    `Remove it. The settings are ${Object.keys(rules).join(', ')}.`,
  ],
  wrong: settingsTable.wrong,
}

/** Gives the config's default export as a `Config`, or fails with all that is wrong in it. */
export function checkConfig(exported: unknown, placeOf: (key: string) => Place): Config {
  if (!isObject(exported)) {
    const message = "The config's default export must be an object of settings."
    const remedy = "Write `export default defineConfig({ title: 'My course' })`."
    throw new CommandError(error('config', placeOf('export'), message, remedy))
  }
  const diagnostics = Object.entries(exported).flatMap(([name, value]) => {
    const wrong = optionError(table, name, value)
    return wrong ? error('config', placeOf(name), wrong.message, wrong.remedy) : []
  })
  if (diagnostics.length > 0) throw new CommandError(...diagnostics)
  const config: Config = Object.fromEntries(Object.entries(exported).filter(([, value]) => value !== undefined))
  // This normalises language tags.
  if (config.lang) config.lang = checkSetting('lang', config.lang)
  if (config.languages) config.languages = checkSetting('languages', config.languages)
  return config
}
