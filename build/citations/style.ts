// A source in the list: Efron, Bradley (1979). Bootstrap Methods. *The Annals of Statistics* 7(1), 1–26.
import type { PhrasingContent } from 'mdast'
import { fill, type Strings } from '../strings/strings.ts'
import { creatorsOf, type Lettered, surname, yearLabel } from './labels.ts'
import { isWebAddress, phraseOf, textOf } from './rich-text.ts'
import type { Name, Names, RichText, Source } from './source.ts'

type Phrase = PhrasingContent[]

/** A longer list of names is cut to this many. */
const mostNames = 10

const text = (value?: string): Phrase => (value ? [{ type: 'text', value }] : [])
const rich = (value?: RichText): Phrase => phraseOf(value ?? '')
const italic = (value?: RichText): Phrase =>
  value ? [{ type: 'emphasis', children: phraseOf(value), data: { hName: 'cite' } }] : []

function joined(separator: string, ...phrases: Phrase[]): Phrase {
  return phrases
    .filter(({ length }) => length > 0)
    .flatMap((each, index) => (index ? [...text(separator), ...each] : each))
}

/** A full stop straight after an address would be copied with it. */
function sentence(phrase: Phrase): Phrase {
  const isEnded = phrase.length === 0 || /[.?!。।]["'”’]?$|:\/\/\S+$/.test(textOf(phrase))
  return isEnded ? phrase : [...phrase, ...text('.')]
}

export function entryPhrase(cited: Lettered, words: Strings): Phrase {
  const { source } = cited
  const { kind, authors, editors, translators } = source
  const year = text(`(${yearLabel(cited, words)})`)
  const title = kind === 'whole' ? italic(source.title) : rich(source.title)
  const creators = creatorsOf(source)
  const edited = (isInverted: boolean): string | undefined =>
    editors.listed.length > 0
      ? fill(editors.listed.length > 1 || editors.hasOthers ? words.citeEditors : words.citeEditor, {
          names: nameList(editors, words, isInverted),
        })
      : undefined
  const lead = creators === authors ? nameList(authors, words, true) : edited(true)
  const editedBy = creators === authors && kind !== 'article' ? text(edited(false)) : []
  const ownTitle = lead ? title : []
  const body = {
    article: () => [ownTitle, periodical(source)],
    part: () => [ownTitle, inBook(joined(', ', editedBy, italic(source.container), ...extent(source, words)), words)],
    whole: () => [joined(', ', ownTitle, ...extent(source, words)), editedBy],
  }[kind]()
  const sentences = [
    joined(' ', lead ? text(lead) : title.length > 0 ? title : text(source.key), year),
    ...body,
    translators.listed.length > 0 ? text(fill(words.citeTranslators, { names: nameList(translators, words) })) : [],
    ...(kind === 'article' && source.container ? [] : imprint(source, words)),
    rich(source.note),
  ]
  return joined(' ', ...sentences.map(sentence), link(source))
}

function nameList({ listed, hasOthers }: Names, words: Strings, isInverted = false): string {
  const names = listed.slice(0, mostNames).map((name, index) => fullName(name, isInverted && index === 0))
  if (hasOthers || listed.length > mostNames) return fill(words.citeOthers, { names: names.join(', ') })
  const second = names.pop() ?? ''
  return names.length > 0 ? fill(words.citePair, { first: names.join(', '), second }) : second
}

function fullName(name: Name, isInverted: boolean): string {
  const { given, suffix } = name
  // Chinese, Japanese and Korean names have the family first, and no space.
  if (/^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}]+$/u.test(name.family + (given ?? '')))
    return name.family + (given ?? '')
  const parts = isInverted ? [surname(name), given, suffix] : [given, surname(name), suffix]
  return parts.filter(Boolean).join(isInverted ? ', ' : ' ')
}

const range = (pages?: string): string | undefined => pages?.replace(/(?<=\w) ?[-‐–—]+ ?(?=\w)/g, '–')

function periodical({ container, volume = '', number, pages }: Source): Phrase {
  if (!container) return []
  return joined(
    ', ',
    joined(' ', italic(container), text(volume + (number ? `(${range(number)})` : ''))),
    text(range(pages)),
  )
}

/** Some languages put the word for "in" after the book. */
function inBook(book: Phrase, words: Strings): Phrase {
  const [before, after] = words.citeIn.split('{book}')
  return [...text(before), ...book, ...text(after)]
}

/** Which edition, and which part of it. */
function extent({ edition, volume, series, chapter, pages }: Source, words: Strings): Phrase[] {
  const said = (template: string, n?: string): Phrase => text(n && fill(template, { n }))
  return [
    /\bed(?:\.|n|ition)|aufl/i.test(edition ?? '') ? text(edition) : said(words.citeEdition, ordinal(edition, words)),
    said(words.citeVolume, series ? undefined : volume),
    said(words.citeChapter, chapter),
    said(/[–,]/.test(range(pages) ?? '') ? words.citePages : words.citePage, range(pages)),
  ]
}

/** English writes "2nd ed." and "second ed.". Another language's own words take the number as it is. */
function ordinal(edition: string | undefined, words: Strings): string | undefined {
  if (!edition || words.citeEdition !== '{n} ed.') return edition
  if (!/^\d+$/.test(edition)) return edition.toLowerCase()
  return edition + ((/(?<!1)[123]$/.test(edition) && ['st', 'nd', 'rd'][Number(edition.at(-1)) - 1]) || 'th')
}

/** Its series, and who issued it. */
function imprint(source: Source, words: Strings): Phrase[] {
  const { series, volume, number, genre, impliedGenre, publisher, address } = source
  const sort = genre ? rich(genre) : text(impliedGenre && words[impliedGenre])
  return [
    series ? joined(' ', rich(series), text(volume ?? (sort.length > 0 ? undefined : number))) : [],
    joined(', ', sort.length > 0 ? joined(' ', sort, text(number)) : [], rich(publisher), rich(address)),
  ]
}

function link({ doi, url, note }: Source): Phrase {
  const name = doi?.replace(/^(?:doi:\s*|(?:https?:\/\/)?(?:dx\.|www\.)?doi\.org\/)/i, '')
  const address = name?.startsWith('10.')
    ? `https://doi.org/${name.replace(/[#?]/g, encodeURIComponent)}`
    : (url ?? doi)
  if (!address || note?.includes(address)) return []
  const target = address.replace(/^(?=www\.)/, 'https://')
  return isWebAddress(target) ? [{ type: 'link', url: target, children: text(address) }] : []
}
