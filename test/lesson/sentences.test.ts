import { expect, test } from 'vitest'
import { sentencesOf } from '../../build/lesson/sentences.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { read } from './read.ts'

async function sentences(text, captions) {
  const show = (part) => (typeof part === 'string' ? part : `<${part.key}${part.spec ?? ''}>`)
  return (await sentencesOf((await read(text)).lesson, captions)).map(
    ({ parts, lang, line }) => `${line} ${lang} ${parts.map(show).join('')}`,
  )
}

test('only the sentences with a value are listed, without their markup', async () => {
  const text = 'No number. It is *about*\n{{a}}, e.g. Rome. {{b:.1f}} is next! Dr. Rao has $x. Y$ and `c`: {{c}}. None.'
  expect(await sentences(text)).toEqual([
    '2 en It is about <a>, e.g. Rome.',
    '2 en <b.1f> is next!',
    '2 en Dr. Rao has $x. Y$ and c: <c>.',
  ])
})

test('titles, headings, rows, formulas, HTML and shown captions count', async () => {
  const text = lesson(
    frontMatter('title: All {{a}}'),
    '## One. Two {{a}}',
    '| x | y |\n|-|-|\n| Peak | {{a}} |',
    '$$\nn = {{a}}\n$$',
    '<p>Raw &amp; {{a}}</p>',
    cell('//| caption: Shown {{a}}', "figure('f', {}, { caption: 'Drawn {{b}}' })"),
    cell('// hide', '//| caption: Hidden {{a}}'),
  )
  expect(await sentences(text, ['Drawn {{b}}'])).toEqual([
    ...['2 en All <a>', '5 en One. Two <a>', '9 en Peak | <a>', '12 en $ n = <a> $'],
    ...['15 en Raw & <a>', '18 en Shown <a>', '19 en Drawn <b>'],
  ])
})

test('a translation has its language and its own full stop', async () => {
  expect(
    await sentences(lesson(frontMatter('languages: [en, hi]'), 'It is {{a}}.\n[hi] पहला वाक्य। यह {{a}} है। अंत।')),
  ).toEqual(['5 en It is <a>.', '6 hi यह <a> है।'])
})

test('a sentence may start with code or a small letter, and an abbreviation ends none', async () => {
  const text =
    'It is {{a}}. `k` is {{k}}. scikit-learn is no better. k-means got {{b}} in Jan. or approx. then. pH is {{c}}.'
  expect(await sentences(text)).toEqual([
    ...['1 en It is <a>.', '1 en k is <k>.'],
    ...['1 en k-means got <b> in Jan. or approx. then.', '1 en pH is <c>.'],
  ])
})

test.each([
  ['Maps, sets, etc. `foo` aside, it is {{a}}.'],
  ['See no. {{a}} and p. {{a}} at 5 p.m. {{a}} times.'],
  ['J. K. Rowling took {{a}} values, incl. pH and mass.'],
  ['Take plan B. It gives {{a}}.', 'It gives {{a}}.'],
  ['The answer is No. It gives {{a}}.', 'It gives {{a}}.'],
  ['<table><tr><td>Same</td></tr><tr><td>Row</td><td>{{a}}</td></tr></table>', 'Row {{a}}'],
])('the sentence in %j is found whole', async (text, sentence = text) => {
  expect(await sentences(text)).toEqual([`1 en ${sentence.replaceAll('{{a}}', '<a>').replaceAll('`', '')}`])
})
