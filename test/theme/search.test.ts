import fc from 'fast-check'
import { expect, test } from 'vitest'
import { marksOf, withMarks } from '../../build/shared/number-marks.ts'
import { createEngine } from '../../build/theme/search/engine.ts'
import { excerpt } from '../../build/theme/search/excerpt.ts'
import { terms } from '../../build/theme/search/terms.ts'

const texts = {
  values: 'Accuracy reaches 94.2% after 8,000 messages.',
  others: 'Accuracy reaches 94.7% after 8 rules, 2 of them naïve.',
  hindi: 'मशीन ज़्यादा संदेशों की जाँच करती है।',
  chinese: '我们用机器学习来识别spam邮件。',
  japanese: 'これはニューラルネットワークです。',
}
const engine = createEngine()
for (const [url, text] of Object.entries(texts)) {
  const sections = [
    ['', '', 'Opening'],
    ['part', 'Part', text],
  ]
  engine.add({ url, lang: 'en', title: `About ${url}`, sections })
}
const found = (query) => engine.search(query).map(({ page, section }) => `${page.url}#${section[0]}`)

test.each([
  ['94.2%', 'values'],
  ['94.2', 'values'],
  ['8,000', 'values'],
  ['8000', 'values'],
  ['MESSAG', 'values'],
  ['mesages', 'values'],
  ['values accuracy', 'values'],
  ['naive', 'others'],
  ['संदेश', 'hindi'],
  ['ज्यादा', 'hindi'],
  ['जांच', 'hindi'],
  ['学习', 'chinese'],
  ['机器学习', 'chinese'],
  ['件', 'chinese'],
  ['spam', 'chinese'],
  ['ネットワーク', 'japanese'],
])('%s is found', (query, url) => {
  expect(found(query)).toEqual([`${url}#part`])
})

test.each(['94.3', '8,001', '习学', '%', 'accuracy मशीन'])('%s is not found', (query) => {
  expect(found(query)).toEqual([])
})

test('a title finds its page once', () => {
  expect(found('about hindi')).toEqual(['hindi#'])
})

/** The texts that a query finds, best first, each with its matches in brackets. */
function ranked(query, ...texts) {
  const own = createEngine()
  for (const text of texts) own.add({ url: '', lang: 'en', title: '', sections: [['part', '', text]] })
  return own.search(query).map(({ section, terms }) => shown(section[2], terms))
}

test.each([
  [
    '0%',
    ['fixed[0] + 0 * 0', 'It got 0% of 0.5 right', "10%, 0.4% or '.0%'"],
    ['It got [0%] of 0.5 right', 'fixed[[0]] + [0] * [0]'],
  ],
  [
    '10%',
    ['10 by 10', '100%', 'fell -10%', 'A guess gets 10 %'],
    ['A guess gets [10 %]', 'fell [-10%]', '[10] by [10]'],
  ],
  ['10', ['100 or 100', 'from 105 to 10 at last'], ['from 105 to [10] at last', '[100] or [100]']],
  ['-0.31', ['0.31', 'pages 0.2-0.31', 'It is worth −0.31'], ['It is worth [−0.31]', '[0.31]', 'pages 0.2-[0.31]']],
  ['₹50', ['50', '$50', 'It costs ₹50'], ['It costs [₹50]', '[50]', '[$50]']],
  ['rule 5', ['rule 50', 'Keep to rule 5', '5'], ['Keep to [rule] [5]', '[rule] [50]']],
])('the exact value comes first for %s', (query, texts, expected) => {
  expect(ranked(query, ...texts)).toEqual(expected)
})

test.each([
  ['हिन्दी', 'हिंदी'],
  ['सम्बन्ध', 'संबंध'],
  ['लिये', 'लिए'],
  ['डाक्टर', 'डॉक्टर'],
  ['९४.२', '94.2'],
  ['٩٤٫٢٪', '94.2%'],
  ['৯৪', '９４'],
  ['94,25', '94.25'],
  ['0,125', '0.125'],
  ['2.345,5', '2,345.5'],
  ['1,00,000', '100000'],
  ['Strasse', 'Straße'],
  ['مدرسه', 'مَدْرَسَة'],
  ['gradient', 'gra\u00addient'],
])('%s and %s find each other', (one, other) => {
  expect(ranked(one, other)).toEqual([`[${other}]`])
  expect(ranked(other, one)).toEqual([`[${one}]`])
})

test('digits that a page groups with a no-break space are found with an ordinary one', () => {
  expect(ranked('8 000', 'sur 8\u202f000 messages')).toEqual(['sur [8\u202f000] messages'])
  expect(ranked('8 000', '8 000')).toEqual(['[8] [000]'])
})

test("a number has one term, whatever its language's marks and digits", () => {
  const languages = fc.constantFrom('en', 'hi', 'de', 'fr', 'de-CH')
  const zeros = fc.constantFrom(...'0०০٠۰๐𝟘')
  const check = (whole, cents, lang, zero) => {
    const marked = withMarks(`${whole.toLocaleString('en')}.${cents}`, marksOf(lang))
    const typed = marked.replace(/\d/g, (digit) => String.fromCodePoint(zero.codePointAt(0) + Number(digit)))
    expect(terms(typed)).toEqual([{ term: `${whole}.${cents}`, start: 0, end: typed.length }])
  }
  fc.assert(fc.property(fc.nat(), fc.nat(99), languages, zeros, check), { seed: 1 })
})

const shown = (text, wanted) =>
  excerpt(text, wanted)
    .map((stretch) => (stretch.matched ? `[${stretch.text}]` : stretch.text))
    .join('')

test('an excerpt shows the place where most terms meet, cut between words', () => {
  const filler = 'filler '.repeat(50)
  expect(shown(`rate ${filler}the Growth rate ${filler}`, ['growth', 'rate'])).toMatch(
    /^…(filler )+the \[Growth\] \[rate\] (filler )+…$/,
  )
})

test('overlapping pairs of characters are marked once', () => {
  expect(shown('用机器学习。', ['机器', '器学', '学习', '习'])).toBe('用[机器][学][习]。')
})
