// What a learner is told about code that does not end, or throws, in all three engines.
import { pathToFileURL } from 'node:url'
import { afterEach, beforeAll, beforeEach, expect, test } from 'vitest'
import { describeInEngines } from '../support/engines.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { interactive, soon } from './support.ts'

const cells = [
  cell(
    '//| label: above',
    'const judge = (text: string) => text.toLowerCase()',
    'function countTo(end: number) {',
    '  let n = 0',
    '  while (n !== end) n += 2',
    '}',
  ),
  cell('//| label: mine', '1'),
]
const project = new Project({
  'lessons/a.md': interactive(...cells),
  'lessons/brief.md': lesson(frontMatter('interactive: true', 'timeout: 2'), ...cells),
})
beforeAll(() => void project.build())

describeInEngines('errors', (tab) => {
  const open = (id) => tab.open(pathToFileURL(project.path(`site/${id}.html`)).href)
  const said = () => tab.text('#mine .fault')
  beforeEach(() => open('a'))
  afterEach(() => tab.evaluate(() => localStorage.clear()))

  test('a loop that goes on is shown while it runs, and after Stop', async () => {
    await tab.edit('#mine', 'for (let n = 0; n < 9; n++) countTo(2)\ncountTo(3)')
    await tab.click('#mine .doRun')
    const lines = /Line 4 .*while \(n !== end\).* Line 2 countTo\(3\)/i
    await soon(() => tab.text('#mine')).toMatch(new RegExp(`Still running, in this loop.*${lines.source}`, 'i'))
    expect(await tab.press('#mine', 'Stop')).toBe('Stopped.')
    expect(await said()).toMatch(lines)
    expect(await tab.text('#mine')).not.toContain('Still running')
  })

  test.each([
    [
      'the loop that keeps turning',
      'for (const a of [1, 2])\n  for (;;)\n    for (let b = 0; b < 9; b++) countTo(8)',
      2,
    ],
    ['a loop that awaits', 'let n = 0\ndo {\n  await new Promise((done) => setTimeout(done, 5))\n} while (n < 1)', 2],
    ['a promise that never settles', 'for (let n = 0; n < 3; n++) await n\nawait new Promise(() => {})', 2],
  ])('the time limit names %s', async (_, code, line) => {
    await open('brief')
    await tab.runEdited('#mine', code)
    expect(await said()).toMatch(new RegExp(`^Stopped after 2 seconds[^L]* Line ${line} (?!.*Line)`))
  })

  test('watching loops changes no result', async () => {
    const sum = 'function sum(n) { let s = 0; a: for (;;) for (;;) if (n--) s += n; else break a; return s }'
    await tab.runEdited('#mine', `${sum}\nif (!sum) while (sum) ; else console.log(sum(5), String(sum))`)
    expect(await tab.text('#mine .output')).toBe(`10 ${sum}`)
  })

  test('a slip has its line and its advice', async () => {
    const slips = [
      ["throw 'oops'", /^Uncaught 'oops' Line 2 /],
      ['const fail = () => { throw 404 }\nfail()', /^Uncaught 404 Line 2 .* Line 3 fail/],
      ["await new Promise((_, reject) => reject('no'))", /^Uncaught 'no' Line 2 /],
      ['judge(5)', /Line 1 .* Line 2 judge\(5\) text is not the kind of value/i],
      ["judge('free)\njudge('win')", /Line 2 .*has no partner/],
      ['const a = 1, a = 2', /Line 2 .*already something called a\./],
      ['print(True)', /Line 2 .*Did you mean (?:console.log|true)\?/],
      ["setTimeout(() => console.log('late'), 60_000)", /Line 2 .*before this timer went off/],
    ]
    for (const [code, advice] of slips) {
      await tab.runEdited('#mine', `Math.abs(1)\n${code}`)
      expect.soft(await said(), code).toMatch(advice)
    }
  })
})
