// What front matter asks to hide, in our spelling or another tool's.
import { nearMiss } from '../../shared/nearest.ts'
import type { CellDefaults } from '../lesson.ts'
import type { Entry } from '../syntax/front-matter.ts'
import { hiddenByOption, plainName, saysNo, saysYes } from './words.ts'

/** The setting that has the effect which some key was meant to have. */
export type HidingSetting = 'draft' | 'solutions' | 'include' | 'echo' | 'output'

interface HidingKey {
  /** The keys that lead to it, and its own. */
  path: string[]
  meant: HidingSetting
}

const hideIfTrue =
  'draft drafts private hidden hide unlisted unpublished secret confidential wip exclude ignore headless'
const hideIfFalse = 'published publish public visible listed show render permalink'
const stateKeys = 'status state visibility access'
const isAmong = (words: string, word: unknown): boolean => words.split(' ').includes(String(word).toLowerCase())

/** Where Quarto and knitr have options for all cells. */
const defaultTables = [[], ['execute'], ['format', 'html'], ['format', 'html', 'execute'], ['knitr', 'opts_chunk']]
/** Hugo's and Zola's tables that are about the page. In others, `hidden` is about a picture or a menu. */
const pageTables = 'extra params build _build cascade'

/** Options for all cells. Where two tables disagree, the one that hides more wins. `no` is YAML 1.1's `false`. */
export function cellDefaultsIn(data: object, { acceptsNo = false } = {}): CellDefaults {
  const defaults: CellDefaults = {}
  for (const path of defaultTables) {
    const table = path.reduce((outer, key) => Object(outer[key]), data as Record<string, unknown>)
    for (const name of ['echo', 'output', 'include', 'code-fold'] as const) {
      const value = acceptsNo && table[name] === 'no' ? false : table[name]
      const hides = name === 'code-fold'
      if (typeof value === 'boolean' && defaults[name] !== hides) defaults[name] = value
    }
  }
  return defaults
}

const solutionsKey = /^(.*?)(?:solutions?|answers?|answerkey)(.*)$/

/** `show-solutions: false`, `hide_answers: true`, `solutionsVisible: no`, and our own setting in a wrong place. */
function withholdsSolutions(name: string, value: unknown): boolean {
  const [whole, before, after] = solutionsKey.exec(name) ?? []
  const verb = `${before}${after}`
  if (!whole) return false
  if (isAmong('hide hidden remove strip exclude withhold withheld omit no private', verb)) return saysYes(value)
  const shows =
    !verb || isAmong('show shown display include with publish published release released reveal visible', verb)
  return shows && (saysNo(value) || isAmong(`${hideIfTrue} withheld withhold`, value))
}

function settingMeant(key: string, value: unknown, table?: string): HidingSetting | undefined {
  if (typeof value === 'object') return undefined
  const name = plainName(key).replace(/^is(?=.{4})/, '')
  if (withholdsSolutions(name, value)) return 'solutions'
  const asksForDraft =
    (saysYes(value) && (isAmong(hideIfTrue, name) || nearMiss(name, ['draft']))) ||
    (saysNo(value) && isAmong(hideIfFalse, name)) ||
    (isAmong(stateKeys, name) && isAmong(hideIfTrue, value)) ||
    (name === 'password' && value)
  if (asksForDraft) {
    const isAboutPage = table === undefined || isAmong(pageTables, table) || isAmong('draft private published', name)
    return isAboutPage ? 'draft' : undefined
  }
  if (!saysYes(value) && !saysNo(value)) return undefined
  const option = hiddenByOption(nearMiss(name, ['echo', 'output']) ?? name, String(value))
  // Other tools have `display: false` and `include: false` for all sorts of things.
  return option === 'include' && (name !== 'include' || (table && table !== 'execute')) ? undefined : option
}

/** Every key, at any depth, that asks to hide the page or its cells. YAML's aliases can make `data` cyclic. */
export function* hidingKeys(data: object, path: string[] = [], seen = new Set<object>()): Generator<HidingKey> {
  seen.add(data)
  for (const [key, value] of Object.entries(data)) {
    const meant = settingMeant(key, value, path.at(-1))
    if (meant) yield { path: [...path, key], meant }
    else if (typeof value === 'object' && value && !seen.has(value))
      yield* hidingKeys(value, Array.isArray(data) ? path : [...path, key], seen)
  }
}

/** The setting that a line such as `published: false` means, in text that no parser has read. */
export function settingOnLine({ name, typed }: Entry): HidingSetting | undefined {
  const value = /^(true|false)(?:,| +#.*)?$/i.exec(typed)?.[1]
  // "Output: false" is everyday prose in a lesson on programming, and "Answer: false" in any.
  return value && !/^outputs?$|^results?$|^answers?$|^solution$/i.test(name) ? settingMeant(name, value) : undefined
}
