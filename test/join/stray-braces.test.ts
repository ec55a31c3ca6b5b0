import { expect, test } from 'vitest'
import { drawn, render, value } from '../render/render.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'

const code = cell(
  "import { mean } from 'd3'",
  'const fit: Fit = { slope: 2, color: 1 }, [ci] = [[1, 2]], template = "{{user.name}}"',
  'function f(item) {}',
)
const values = [value('acc', 0.9), value('mean_mass', 3), value('n', 2)]
const slips = async (text, more = []) => (await render(lesson(text, code), [[...values, ...more]])).faults

test.each([
  '{{fit.slope}}',
  '{{ fit.slope:.2f }}',
  '{{ci[0]}}',
  '{{acc * 100}}',
  '{{100*acc*n}}',
  '{{Math.round(acc)}}',
  '{{acc.toFixed(2)}}',
  '{{acc | round}}',
  '{{acc%}}',
  '{{mean(rows)}}',
  '{{n+1}}',
])('%s is mentioned, with the way to show such a value', async (typed) => {
  expect(await slips(`It is ${typed}.`)).toEqual([
    expect.stringContaining(
      `1:7 \`${typed}\` is not a placeholder, so it is published as it is typed. Only a recorded key`,
    ),
  ])
})

test.each([
  ['{{mean-mass}}', '{{mean_mass}}'],
  ['{{Mean mass}}', '{{mean_mass}}'],
  ['{{mean.mass:.1f}}', '{{mean_mass:.1f}}'],
  ['{{acc}', '{{acc}}'],
  ['{acc}}', '{{acc}}'],
  ['{ {acc} }', '{{acc}}'],
  ['{{acc:}}', '{{acc}}'],
  ['{acc}', '{{acc}}'],
  ['{n:d}', '{{n:d}}'],
])('%s is taken for %s', async (typed, meant) => {
  expect(await slips(`It is ${typed}.`)).toEqual([expect.stringContaining(`Did you mean \`${meant}\`?`)])
})

test.each([
  ['# It is {{fit.slope}}', '1:9'],
  [frontMatter('title: It is {{fit.slope}}'), '2:14'],
  [frontMatter('description: {{fit.slope}}'), '2:14'],
  [lesson(frontMatter('languages: [en, hi]'), 'a\n[hi] b {{fit.slope}}\nc'), '6:8'],
  ['| a |\n|-|\n| {{fit.slope}} |', '3:3'],
  [':::tip[{{fit.slope}}]\n:::', '1:8'],
  ['![a {{fit.slope}}](https://a.org/a.png)', '1:5'],
  ['<p>{{fit.slope}}</p>', '1:4'],
  ['$y = {{fit.slope}} x$', '1:6'],
  ['$y = {{mean-mass}} x$', '1:6'],
  ['$y = {{fit}} x$', '1:6'],
  [cell('//| eval: false', '//| caption: {{fit.slope}}'), '3:14'],
])('a slip in %j is found at %s', async (text, place) => {
  expect(await slips(text)).toEqual([expect.stringMatching(`^${place} .* is not a placeholder`)])
})

test("a slip in a figure's caption is found in its cell", async () => {
  const text = cell('const fit = {}', "figure('f', chart, { caption: 'Slope {{fit.slope}}' })")
  const { faults } = await render(text, [[drawn('f', { caption: 'Slope {{fit.slope}}', alt: 'A line' })]])
  expect(faults).toEqual([expect.stringContaining('3:38 `{{fit.slope}}` is not a placeholder')])
})

test.each([
  '{{user.name}} {{ item.price | money }} {{color: red}} {{a + b}} {{post.acc}}',
  '{{#each fit}} {{/fit}} {{> fit}}',
  '\\{{fit.slope}} \\{\\{acc}} &#123;{fit.slope}} \\{{acc}} \\{acc}',
  '`{{fit.slope}}` <!-- {{fit.slope}} -->',
  '<p>\\{{fit.slope}} &#123;{acc}}</p>',
  '<script>const a = `{{fit.slope}}`</script>',
  frontMatter('title: \\{{fit.slope}} \\{{acc}}'),
  fence('html', '{{fit.slope}}'),
  'The set {n}, {fit} and {1, acc}',
  '$\\frac{{n+1}}{2} + {{ fit.slope }} + x_{acc} + { {acc} }$',
])('%j is no slip', async (text) => expect(await slips(text)).toEqual([]))

test.each([
  ['{{acc *\n100}}', '{{acc * 100}}'],
  ['{{acc:.1% today', '{{acc:.1%'],
])('%j, cut by a line end or never closed, is mentioned', async (typed, quoted) => {
  expect(await slips(`It is ${typed}.`)).toEqual([expect.stringContaining(`1:7 \`${quoted}\` is not a placeholder`)])
})
