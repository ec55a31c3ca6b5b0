import { checkSetting } from '../../lesson/settings.ts'
import { CommandError } from '../../shared/command-error.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import { nearMiss } from '../../shared/nearest.ts'
import { isUserError, UserError } from '../../shared/user-error.ts'
import type { Config } from './config.ts'

type Check = (value: unknown) => unknown

function kind(name: string, accepts: (value: unknown) => boolean, expected: string, example: string): Check {
  return (value) => {
    if (!accepts(value))
      throw new UserError(`\`${name}\` must be ${expected}.`, `Write it like \`${name}: ${example}\`.`)
    return value
  }
}

const isText = (value: unknown): value is string => typeof value === 'string'
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every(isText)
const isAddress = (value: unknown): boolean => isText(value) && /^https?:\/\//.test(value) && URL.canParse(value)
const isPlugins = (value: unknown): boolean => Array.isArray(value) && value.every((entry) => Object(entry) === entry)
const plugins = (name: string): Check =>
  kind(name, isPlugins, 'a list of imported plugins', '[plugin, [other, options]]')

const checks: Record<keyof Config, Check> = {
  title: (value) => checkSetting('title', value),
  description: (value) => checkSetting('description', value),
  lang: (value) => checkSetting('lang', value),
  languages: (value) => checkSetting('languages', value),
  interactive: (value) => checkSetting('interactive', value),
  timeout: (value) => checkSetting('timeout', value),
  memory: (value) => checkSetting('memory', value),
  url: kind('url', isAddress, 'a whole web address', "'https://example.org/course/'"),
  repo: kind('repo', isAddress, 'a whole web address', "'https://github.com/owner/name'"),
  css: kind(
    'css',
    (value) => isText(value) || isTextList(value),
    'the path of a style sheet, or a list of them',
    "'site.css'",
  ),
  env: kind('env', isTextList, 'a list of names of environment variables', "['TERM_NAME']"),
  remarkPlugins: plugins('remarkPlugins'),
  rehypePlugins: plugins('rehypePlugins'),
}

/** Gives the config's default export as a `Config`, or fails with all that is wrong in it. */
export function checkConfig(exported: unknown, placeOf: (key: string) => Place): Config {
  if (typeof exported !== 'object' || exported === null || Array.isArray(exported)) {
    const remedy = "Write `export default defineConfig({ title: 'My course' })`."
    throw new CommandError(
      error('config', placeOf('export'), "The config's default export must be an object of settings.", remedy),
    )
  }
  const config: Record<string, unknown> = {}
  const diagnostics: Diagnostic[] = []
  for (const [key, value] of Object.entries(exported)) {
    try {
      if (!Object.hasOwn(checks, key)) throw unknownSetting(key)
      if (value !== undefined) config[key] = checks[key as keyof Config](value)
    } catch (thrown) {
      if (!isUserError(thrown)) throw thrown
      diagnostics.push(error('config', placeOf(key), thrown.message, thrown.remedy))
    }
  }
  if (diagnostics.length > 0) throw new CommandError(...diagnostics)
  return config
}

function unknownSetting(key: string): UserError {
  const near = nearMiss(key, Object.keys(checks))
  const remedy = near ? `Did you mean \`${near}\`?` : `Remove it. The settings are ${Object.keys(checks).join(', ')}.`
  return new UserError(`The config has no setting \`${key}\`.`, remedy)
}
