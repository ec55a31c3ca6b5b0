// What the types and fields of BibTeX and BibLaTeX mean.
import { plainText } from '../rich-text.ts'
import type { Names, RichText, Source } from '../source.ts'
import type { RawEntry } from './scan.ts'
import { type TexReader, verbatimText } from './tex.ts'

/** By an entry's type, or by BibLaTeX's keyword in its field `type`. */
const genres = new Map<string | undefined, Source['impliedGenre']>([
  ['phdthesis', 'doctoralThesis'],
  ['mastersthesis', 'mastersThesis'],
  ['mathesis', 'mastersThesis'],
  ['techreport', 'technicalReport'],
  ['resreport', 'technicalReport'],
])

/** `field` gives a field's TeX. */
export function sourceOf(
  { key, type }: RawEntry,
  field: (name: string) => string | undefined,
  reader: TexReader,
): Source {
  const first = (...names: string[]): string | undefined => names.map(field).find(Boolean)
  const rich = (...names: string[]): RichText | undefined => reader.text(first(...names) ?? '') || undefined
  const plain = (...names: string[]): string | undefined => plainText(rich(...names) ?? '') || undefined
  const names = (name: string): Names => (field(name) ? reader.names(field(name) as string) : { listed: [] })
  const joined = (separator: string, ...texts: (RichText | undefined)[]): RichText | undefined =>
    [...new Set(texts.filter(Boolean))].join(separator) || undefined
  const titled = (title: RichText | undefined, subtitle: string): RichText | undefined =>
    joined(/[?!:]$/.test(title ?? '') ? ' ' : ': ', title, rich(subtitle))

  const [authors, editors] = [names('author'), names('editor')]
  // A manual or a web page that names no person is its organisation's.
  const body = authors.listed.length + editors.listed.length === 0 && plain('organization', 'institution')
  if (body) authors.listed.push({ family: body })
  const title = titled(rich('title'), 'subtitle')
  const journal = titled(rich('journaltitle', 'journal'), 'journalsubtitle')
  const book = /^(?:mv)?(?:book|proceedings|collection)$/.test(type)
    ? undefined
    : titled(rich('booktitle'), 'booksubtitle')
  const keyword = genres.get(field('type'))
  const isArxiv = /^arxiv$/i.test(first('eprinttype', 'archiveprefix') ?? '')
  const eprint = isArxiv ? field('eprint')?.replace(/^arxiv:/i, '') : undefined
  const url = field('url') ?? (eprint && `https://arxiv.org/abs/${eprint}`)
  return {
    key,
    kind: book ? 'part' : journal || type === 'article' ? 'article' : 'whole',
    authors,
    editors,
    translators: names('translator'),
    year: plain('year') ?? yearsOf(field('date')) ?? plain('pubstate')?.replace(/^in(?=p)/, 'in '),
    title: title ?? rich('booktitle'),
    shortTitle: rich('shorttitle'),
    container: book ?? journal,
    series: rich('series'),
    edition: plain('edition'),
    volume: plain('volume'),
    number: plain('number', 'issue'),
    chapter: plain('chapter'),
    pages: plain('pages', 'eid'),
    genre: keyword ? undefined : rich('type'),
    impliedGenre: keyword ?? genres.get(type),
    publisher: rich('publisher', 'school') ?? (body ? undefined : rich('institution', 'organization')),
    address: rich('location', 'address'),
    // Reference managers put their user's own remarks in `note`. Only `@unpublished` must have it, to say what the work is.
    note: joined('. ', rich('howpublished'), type === 'unpublished' ? rich('note') : undefined, rich('addendum')),
    doi: verbatimText(field('doi') ?? '') || undefined,
    url: url && verbatimText(url),
  }
}

/** `1979-01-15` is 1979, and `1979/1981` is 1979–1981. */
function yearsOf(date = ''): string | undefined {
  const years = date.split('/').flatMap((end) => /\d{4}/.exec(end)?.[0] ?? [])
  return [...new Set(years)].join('–') || undefined
}
