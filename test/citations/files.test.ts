import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Bibliography, parseFile } from '../../build/citations/bibliography.ts'
import { authorLabel, lettered, yearLabel } from '../../build/citations/labels.ts'
import { textOf } from '../../build/citations/rich-text.ts'
import { entryPhrase } from '../../build/citations/style.ts'
import { strings } from '../../build/strings/strings.ts'

const { raw } = String
const words = strings({ lang: 'en' })

async function open(...texts) {
  const named = texts.map((text, index) => parseFile(`refs${index || ''}.${text[0] === '[' ? 'json' : 'bib'}`, text))
  return new Bibliography(await Promise.all(named))
}
const find = async (...texts) => (await open(...texts)).find('k')
const withFields = (fields, type = 'misc') => find(`@${type}{k, ${fields}}`)
const entry = ({ source }) => textOf(entryPhrase({ source }, words))
const said = (diagnostics) => diagnostics.map(({ severity, place, message }) => `${severity} ${place.line}: ${message}`)

describe('TeX in a field', () => {
  test.each([
    [raw`G{\"o}del, Erd\H{o}s, {\v S}\v{c}, \c ca, {\ss}, \o{}, {\L}`, 'Gödel, Erdős, Šč, ça, ß, ø, Ł'],
    [raw`Mar{\'\i}a Garc\'{\i}a, na\"\i ve, Nguy{\~{\^e}}n`, 'María García, naïve, Nguyễn'],
    ['{The {B}ayes}\n   rule', 'The Bayes rule'],
    [raw`95% of R&D, #1, a_b, \& \% \$5, $5 and $6`, '95% of R&D, #1, a_b, & % $5, $5 and $6'],
    ["``So'' -- or --- not", '“So” – or — not'],
    [raw`\TeX\ and {\LaTeX}, \pkg{boot}`, 'TeX and LaTeX, boot'],
    [raw`{\em a} b \textsl{c} d {\bf e}`, '<i>a</i> b <i>c</i> d <b>e</b>'],
    [
      raw`The $\ell_1$ norm, \(x<y\), {\ensuremath{\alpha}}`,
      raw`The <tex>\ell_1</tex> norm, <tex>x<y</tex>, <tex>\alpha</tex>`,
    ],
    [raw`\url{http://a.org/~b\_c%20d}`, '<a href="http://a.org/~b_c%20d">http://a.org/~b_c%20d</a>'],
    ['n < p > q | r', 'n < p > q | r'],
  ])('%s', async (tex, title) => {
    expect(await withFields(`title = {${tex}}`)).toMatchObject({ source: { title }, diagnostics: [] })
  })

  test('an unknown command keeps its name, with a warning', async () => {
    const { source, diagnostics } = await withFields(raw`journal = {\apj}`)
    expect(source.container).toBe('apj')
    expect(said(diagnostics)).toEqual([raw`warning 1: The entry ${'`k`'} has the unknown command ${'`\\apj`'}.`])
  })
})

test.each([
  ['Efron, Bradley', 'Efron', 'Efron, Bradley'],
  ['B. Efron AND R.~J.~Tibshirani', 'Efron and Tibshirani', 'Efron, B. and R. J. Tibshirani'],
  ['A Aa and B Bb and\n C Cc', 'Aa et al.', 'Aa, A, B Bb and C Cc'],
  ['Aa, A. and others', 'Aa et al.', 'Aa, A. et al.'],
  ['{R Core Team}', 'R Core Team', 'R Core Team'],
  ['{Barnes and Noble, Inc.}', 'Barnes and Noble, Inc.', 'Barnes and Noble, Inc.'],
  ['Aad van der Vaart', 'van der Vaart', 'van der Vaart, Aad'],
  [raw`de la Vall{\'e}e Poussin, Charles`, 'de la Vallée Poussin', 'de la Vallée Poussin, Charles'],
  ['von Neumann', 'von Neumann', 'von Neumann'],
  ['King, Jr., Martin L.', 'King', 'King, Martin L., Jr.'],
  [raw`{\'E}mile Borel`, 'Borel', 'Borel, Émile'],
  ["O'Neil, Cathy", "O'Neil", "O'Neil, Cathy"],
])('the author %s', async (author, label, listed) => {
  const found = await withFields(`author = {${author}}, year = 2000`)
  expect(authorLabel(found.source, words)).toBe(label)
  expect(entry(found)).toBe(`${listed} (2000).`)
})

test.each([
  [
    'article',
    raw`author = {Aa, B.}, title = {Why?}, journal = {J}, volume = 7, number = 1, pages = {1 - 26}, year = 1979, doi = {https://doi.org/10.1/a\_b}, url = {http://x.org}`,
    'Aa, B. (1979). Why? J 7(1), 1–26. https://doi.org/10.1/a_b',
  ],
  [
    'book',
    'editor = {Aa, B. and Cc, D.}, title = {T}, subtitle = {S}, edition = 2, publisher = {Chapman and Hall}, location = {London}, date = {1993-05-01}',
    'Aa, B. and D. Cc, eds. (1993). T: S, 2nd ed. Chapman and Hall, London.',
  ],
  [
    'incollection',
    'author = {Aa, B.}, title = {T}, editor = {Cc, D.}, booktitle = {Book}, pages = {3--9}, publisher = {P}, year = 2001',
    'Aa, B. (2001). T. In D. Cc, ed., Book, pp. 3–9. P.',
  ],
  [
    'phdthesis',
    'author = {Aa, B.}, title = {T}, school = {MIT}, year = {in press}',
    'Aa, B. (in press). T. PhD thesis, MIT.',
  ],
  [
    'techreport',
    'author = {Aa, B.}, title = {T}, number = 12, institution = {I}',
    'Aa, B. (n.d.). T. Technical report 12, I.',
  ],
  ['manual', 'organization = {NIST}, title = {T}, year = 2012, url = {javascript:alert(1)}', 'NIST (2012). T.'],
  [
    'misc',
    'title = {T}, year = 2017, eprint = {1706.03762}, archivePrefix = {arXiv}',
    'T (2017). https://arxiv.org/abs/1706.03762',
  ],
  ['misc', '', 'k (n.d.).'],
])('@%s is listed as a textbook would', async (type, fields, listed) => {
  expect(entry(await withFields(fields, type))).toBe(listed)
})

test('strings, commands and cross-references hold across files, and comments hide entries', async () => {
  const abbreviations = raw`@STRING(pr = "Proc.") @preamble{"\newcommand{\swap}[2]{#2#1}" # "\def\me{Me}"}`
  const found = await find(
    raw`Kept by me@example.org.
% @misc{k, title = {No}}
@Comment{
@misc{k, title = {No}}
}
@string{nineteen = 19}
@InProceedings ( k ,
  Author = "M\"uller, {"}J", % who
  title = "\swap{b}{a} \me", crossref = {Whole}, month = jan # "~15", abstract = {$5}, )
@proceedings{whole, title = PR # { of } # "X", year = nineteen # 99, doi = {10.1/whole}}`,
    abbreviations,
  )
  expect(found.diagnostics).toEqual([])
  expect(entry(found)).toBe('Müller, "J (1999). ab Me. In Proc. of X.')
})

describe('a faulty entry has its line, and spoils no other', () => {
  test.each([
    ['@book{k,\n title = {T}\n year = 1\n}', '4: The entry `k` lacks a comma after its `title`.'],
    ['@book{k,\n title = {{T},\n year = 1\n}', '2: The entry `k` is never closed.'],
    ['@book{k,\n title = "T,\n year = 1\n}', '3: The entry `k` never closes its `title`.'],
    ['@book{k,\n title {T}\n}', '3: The entry `k` has text that is not a field.'],
    ['@book{k,\n title = ,\n}', '3: The entry `k` has no value for `title`.'],
    ['@book{k\n title = {T}\n}', '2: The entry `k` lacks a comma after its key.'],
    ['@book{\n title = {T}\n}', '2: This `@book` has no key.'],
    ['@book k,\n title = {T}\n}', '2: This `@book` has no opening brace.'],
  ])('%j', async (text, fault) => {
    const bibliography = await open(`@misc{a, year = 1}\n${text}\n@misc{b, year = 2}`)
    expect(said(bibliography.faults)).toEqual([`warning ${fault}`])
    expect(said(bibliography.find('k')?.diagnostics ?? [])).toEqual(fault.includes('`k`') ? [`error ${fault}`] : [])
    expect(['a', 'b'].map((key) => bibliography.find(key).source.year)).toEqual(['1', '2'])
  })

  test('whatever it holds', async () => {
    const pieces = [
      ...'{}"(),=#%$\\~ \n',
      '@misc{k,',
      'title=',
      'author=',
      ' and ',
      '\\url',
      '\\newcommand',
      "\\'",
      'x',
    ]
    const debris = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((each) => each.join(''))
    const property = fc.asyncProperty(debris, debris, async (first, second) => {
      const bibliography = await open(`@misc{k,author={${first}},title={${second}}}\n@misc{b, year = 2}`)
      const { source, diagnostics } = bibliography.find('k')
      expect(source ? entry({ source }) : diagnostics[0].message).toMatch(/\(n\.d\.\)|`k`/)
      expect(bibliography.find('b').source.year).toBe('2')
    })
    await fc.assert(property, { seed: 1, numRuns: 300 })
  })
})

test('what is doubtful in an entry is a warning', async () => {
  const { source, diagnostics } = await find('@misc{k, journal = jasa, crossref = {no}}\n@misc{k, year = 2}')
  expect(source.container).toBe('jasa')
  expect(said(diagnostics)).toEqual([
    'warning 1: The entry `k` refers to `no`, which is missing or faulty.',
    'warning 1: The entry `k` uses `jasa`, which no `@string` defines.',
    'warning 2: Another entry has the key `k`, so this one is ignored.',
  ])
  expect((await find('@misc{k, year = 2}\n@misc{k, year = {2}}', '@misc{k, year = 3}')).diagnostics).toEqual([])
})

test('CSL JSON', async () => {
  const item = {
    id: 'k',
    type: 'article-journal',
    author: [{ family: 'Vaart', given: 'Aad', 'non-dropping-particle': 'van der' }, { literal: 'WHO' }],
    issued: { 'date-parts': [[1998, 2]] },
    title: '<i>E. coli</i> &amp; <script>',
    'container-title': 'J',
    volume: 3,
    page: '1-2',
    URL: 'https://a.org/b',
  }
  expect(entry(await find(JSON.stringify([item])))).toBe(
    'van der Vaart, Aad and WHO (1998). E. coli & <script>. J 3, 1–2. https://a.org/b',
  )
  expect(said((await open('[\n{"id": "a"}\n{"id": "b"}]')).faults)).toEqual(['error 3: This is not valid JSON.'])
  expect(said((await open('[\n{"id": "a"},\n7]')).faults)).toEqual(['warning 3: This entry has no key.'])
})

test('sources are sorted, and lettered where the text would name two alike', async () => {
  const fields = [
    'author = {Zed, A}, year = 1',
    'author = {Efron, B and Ab, C}, year = 1979',
    'author = {Efron, B}, year = 1979, title = {Second}',
    'author = {Efron, B}, year = 1979, title = {First}',
    'author = {Éb, B}, title = {X}',
    'author = {Éb, B}, title = {Y}',
    'title = {Many words make this title too long}, year = 2',
  ]
  const sources = await Promise.all(fields.map(async (each) => (await withFields(each)).source))
  expect(
    lettered(sources, words, 'en').map((each) => `${authorLabel(each.source, words)} ${yearLabel(each, words)}`),
  ).toEqual([
    'Éb n.d.-a',
    'Éb n.d.-b',
    'Efron 1979a',
    'Efron 1979b',
    'Efron and Ab 1979',
    'Many words make this title… 2',
    'Zed 1',
  ])
})
