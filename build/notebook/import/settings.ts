import { loadAll } from 'js-yaml'
import { cellDefaultsIn, hidingKeys } from '../../lesson/hiding/settings.ts'
import { checkSetting, settingNames, settingsTable } from '../../lesson/settings.ts'
import { isObject, optionError } from '../../shared/options.ts'
import { type Json, textIn } from './json.ts'
import { type Options, optionsOfMetadata, setOption } from './options.ts'

/** Quarto's front matter at the start of a cell, and the text below it. */
export function splitFrontMatter(source: string): { matter: Json; rest: string } | undefined {
  const [whole, yaml = ''] = /^\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/s.exec(source) ?? []
  try {
    const [matter] = loadAll(yaml)
    return whole && isObject(matter) ? { matter: matter as Json, rest: source.slice(whole.length) } : undefined
  } catch {
    // Then it is two thematic breaks with prose between them.
    return undefined
  }
}

/** What the notebook hides of all its cells. */
export function inheritedOptions(metadata: Json, matter: Json): Options {
  const options = optionsOfMetadata({ hide_input: metadata.hide_input })
  const defaults = cellDefaultsIn(matter, { acceptsNo: true })
  for (const [name, value] of Object.entries(defaults)) setOption(options, name, String(value))
  return options
}

/** Those of another tool's settings that mean the same here. */
export function foreignSettings(matter: Json): Json {
  const { title, description, subtitle, lang } = matter
  const draft = [...hidingKeys(matter)].some(({ meant }) => meant === 'draft') || undefined
  const literal = (value: unknown): string | undefined => textIn(value).replace(/\{(?=\{)/g, '\\{') || undefined
  return { title: literal(title), description: literal(description ?? subtitle), lang, draft }
}

/** The front matter as it was typed, with the `settings` that it lacks. `overrides` replace its own. */
export function frontMatterWith(typed: string, settings: Json, overrides: Json): string {
  const [, opening = '---\n', given = '', closing = '---'] =
    /^\s*((?:---|\+\+\+)[ \t]*\n)(.*\n)?(.+)$/s.exec(typed) ?? []
  const body = given.replace(/^["']?(\w+)["']?[ \t]*[:=].*\n(?:[ \t]+.*\n)*/gm, (lines, name) =>
    Object.hasOwn(overrides, name) && overrides[name] !== undefined ? '' : lines,
  )
  const added = settingNames.flatMap((name) => {
    const value = overrides[name] ?? settings[name]
    if (value === undefined || new RegExp(`^\\s*["']?${name}["']?[ \\t]*[:=]`, 'm').test(body)) return []
    if (optionError(settingsTable, name, value)) return []
    return `${name}${opening.startsWith('+') ? ' =' : ':'} ${JSON.stringify(checkSetting(name, value))}\n`
  })
  return added.length > 0 || body ? `${opening}${added.join('')}${body}${closing}` : ''
}
