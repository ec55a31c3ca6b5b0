import { expect, test } from 'vitest'
import { createEngine } from '../../build/theme/search/engine.ts'
import { excerpt } from '../../build/theme/search/excerpt.ts'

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
