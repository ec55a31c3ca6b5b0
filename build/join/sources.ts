// Finds the sources that a page cites. What is not on the page, such as a withheld solution, cites none.
import type { RootContent } from 'mdast'
import type { Bibliography } from '../citations/bibliography.ts'
import { type Lettered, lettered } from '../citations/labels.ts'
import { type ListedSource, PageSources } from '../citations/page-sources.ts'
import { textOf } from '../citations/rich-text.ts'
import type { Source } from '../citations/source.ts'
import { entryPhrase } from '../citations/style.ts'
import type { Citation } from '../lesson/citation.ts'
import type { Settings } from '../lesson/lesson.ts'
import { walk } from '../lesson/nodes.ts'
import { addError, listed, type Reporter } from '../lesson/reporter.ts'
import { hasErrors, type Place, warning } from '../shared/diagnostic.ts'
import { nearest } from '../shared/nearest.ts'
import { strings, written } from '../strings/strings.ts'
import type { Ids } from './ids.ts'
import type { Joined } from './joined.ts'
import { suggester } from './suggester.ts'
import { texConverter } from './tex.ts'

/** Reads a lesson's bibliographies. It reports those that cannot be read, and then gives nothing. */
export type ReadBibliography = (reporter: Reporter) => Promise<Bibliography | undefined>

/** What else follows a bare `@`: a package in npm's scopes, a handle that is a domain, and a number. */
const otherName = /^(?:[a-z\d-]+\/[a-z][\w./-]*|(?:[a-z\d-]+\.)+[a-z]{2,}|[\d.]+)$/
/** Every lesson that uses a file reports its faults. */
const mostFaults = 20

type Context = Pick<Joined, 'lesson' | 'nodes'>

/** It adds the links and formulas of the list to `nodes`. */
export async function citedSources(
  context: Context,
  ids: Ids,
  reporter: Reporter,
  read?: ReadBibliography,
): Promise<PageSources> {
  const { lesson, nodes } = context
  const { settings } = lesson
  const citations = nodes.filter(
    (node): node is Citation & { key: string } => node.type === 'citation' && 'key' in node,
  )
  // Editing the config's bibliography need not render the lessons that cite nothing.
  const isNeeded = citations.length > 0 || settings.bibliographies?.some(({ place }) => place)
  const bibliography = isNeeded ? await read?.(reporter) : undefined
  const found = bibliography ? lookUp(citations, bibliography, context, reporter) : new Map<string, Found>()

  const places = new Map([...found.values()].map(({ source, place }) => [source, place]))
  const bySource = new Map<Source, ListedSource>()
  for (const cited of lettered([...places.keys()], strings(settings), settings.lang)) {
    const id = ids.claim(`ref-${cited.source.key.replace(/[^\p{L}\p{M}\p{N}_.:-]+/gu, '-')}`)
    const place = places.get(cited.source) as Place
    bySource.set(cited.source, { ...cited, id, place, ...phrasesOf(cited, settings) })
  }
  const sources = [...bySource.values()]
  await listNodes(sources, context, reporter)
  const byKey = new Map([...found].map(([key, { source }]) => [key, bySource.get(source) as ListedSource]))
  return new PageSources(byKey, sources, nodes, (id) => ids.claim(id))
}

function phrasesOf(cited: Lettered, settings: Settings): Pick<ListedSource, 'phrase' | 'translations'> {
  const phrase = entryPhrase(cited, strings(settings))
  const others = settings.languages.slice(1).filter((lang) => written(settings, lang, 'citePair'))
  const phrases = others.map((lang) => [lang, entryPhrase(cited, strings(settings, lang))] as const)
  return { phrase, translations: Object.fromEntries(phrases.filter(([, other]) => textOf(other) !== textOf(phrase))) }
}

interface Found {
  source: Source
  place: Place
}

function lookUp(
  citations: (Citation & { key: string })[],
  bibliography: Bibliography,
  { lesson }: Context,
  reporter: Reporter,
): Map<string, Found> {
  const found = new Map<string, Found>()
  const seen = new Set<string>()
  const suggest = suggester(bibliography)
  const files = listed(lesson.settings.bibliographies?.map(({ typed }) => typed) ?? [])
  const isUnreadable = hasErrors(bibliography.faults)
  for (const node of citations) {
    const { key } = node
    const entry = bibliography.find(key)
    if (entry && !seen.has(key)) reporter.diagnostics.push(...entry.diagnostics)
    if (entry?.source) found.set(key, { source: entry.source, place: entry.place })
    seen.add(key)
    if (entry || node.inLink || isUnreadable) continue
    const meant = nearest(key, [suggest(key) ?? ''], Math.floor(key.length / 2))
    if (!meant && node.form === 'subject' && node.after && otherName.test(key)) continue
    const fix = meant
      ? `Did you mean \`@${/^\w(?:[\w:./-]*\w)?$/.test(meant) ? meant : `{${meant}}`}\`?`
      : 'Add its entry.'
    const remedy = `${fix} If it is not a citation, write \`${node.value.replace('@', '\\@')}\`.`
    addError(reporter, 'unknown-citation', node, `There is no source \`${key}\` in ${files}.`, remedy)
  }
  // The fault of an entry that is cited has been reported as an error.
  const errors = new Set(reporter.diagnostics.map(({ place }) => place))
  for (const fault of bibliography.faults.slice(0, mostFaults))
    if (!errors.has(fault.place)) reporter.diagnostics.push(fault)
  return found
}

/** A formula in a title may need a package of LaTeX's, which is no reason to refuse the page. */
async function listNodes(sources: ListedSource[], { lesson, nodes }: Context, reporter: Reporter): Promise<void> {
  let convert: Awaited<ReturnType<typeof texConverter>> | undefined
  for (const { source, phrase, translations, place } of sources) {
    const own: RootContent[] = []
    for (const top of [phrase, ...Object.values(translations)].flat()) walk(top, (node) => own.push(node))
    for (const node of own) {
      if (node.type === 'link') nodes.push(node)
      if (node.type !== 'inlineMath') continue
      convert ??= await texConverter({ lesson, nodes: [], quotes: new Map() }, { ...lesson, diagnostics: [] })
      const converted = convert(node)
      if (converted && !converted.invalid) nodes.push(node)
      else {
        const message = `The entry \`${source.key}\` has a formula that cannot be set: \`$${node.value}$\`.`
        const remedy = 'Correct it, or define its commands under `macros` in the config.'
        reporter.diagnostics.push(warning('bibliography', place, message, remedy))
        Object.assign(node, { type: 'text' })
      }
    }
  }
}
