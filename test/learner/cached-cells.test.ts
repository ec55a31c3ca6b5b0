import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { interactive, press, runEdited, siteOf, valueText } from './support.ts'

const above = 'const random = rng(1), rows = [{ n: 2 }]'
const below = (extra) => `record('sum', twice(xs[1]) + random.randint(1, 1e6) + Number(first === rows[0]) + ${extra})`
const slow = interactive(
  'At {{stamp}}, the sum is {{sum}}.',
  cell(above),
  cell(
    '//| cache: true',
    "record('stamp', Date.now())",
    'const xs = new Float64Array([random.random(), 21]), [first] = rows, link = new URL("https://example.org/ab")',
    'function twice(n: number) { return first.n * n }',
  ),
  cell(below(0)),
)

describeInBrowser('a cached cell', (newPage) => {
  const project = new Project({ 'lessons/slow.md': slow, 'lessons/plain.md': interactive(cell('1')) })
  const open = siteOf(project, newPage)
  const shown = async (page) => [await valueText(page, 'stamp'), Number(await valueText(page, 'sum'))]

  test.each(['file', 'http'])('over %s, is skipped until an edit reaches it', async (over) => {
    const page = await open('slow', { over })
    const cells = page.locator('.cell')
    const [stamp, sum] = await shown(page)
    expect(await press(cells.nth(1), 'Run')).toBe('Ran. The results are as published.')
    await runEdited(cells.nth(2), below(5))
    expect(await shown(page)).toEqual([stamp, sum + 5])

    await runEdited(cells.nth(0), above.replace('n: 2', 'n: 3'))
    expect(await shown(page)).toEqual([expect.not.stringContaining(stamp), sum + 5 + 21])
    await press(cells.nth(0), 'Reset')
    expect(await shown(page)).toEqual([stamp, sum + 5])
  })

  test('runs if an edit below needs what could not be stored', async () => {
    const page = await open('slow')
    const [, sum] = await shown(page)
    await runEdited(page.locator('.cell').nth(2), below('link.pathname.length'))
    expect((await shown(page))[1]).toBe(sum + 3)
  })

  test('costs a page without one no request', async () => {
    const urls = []
    const page = await open('plain', { prepare: (each) => each.on('request', (request) => urls.push(request.url())) })
    await press(page.locator('.cell'), 'Run')
    expect(urls.filter((url) => /engine|cached/.test(url))).toEqual([expect.stringContaining('engine.js')])
  })
})

test('variables that are too large to publish get a warning, and stay out of the site', () => {
  const project = new Project(
    interactive(cell('//| cache: true', 'const xs = new Float64Array(2e6)'), cell('xs.length')),
  )
  expect(project.succeeds(['build']).stderr).toMatch(/browsers will run this cell.*more than 15 MB/)
  expect(project.has('site/a.cached.js')).toBe(false)
})

test.each([
  ['a path', cell('1'), 'const url = import.meta.url', /holds the project's path/],
  [
    'what the clock above gave it',
    cell('const now = Date.now()'),
    'const later = now + 1',
    /a cell above reads the clock/,
  ],
])('nor is %s published', (_, first, code, warning) => {
  const project = new Project(interactive(first, cell('//| cache: true', code), cell('2')))
  expect(project.succeeds(['build']).stderr).toMatch(warning)
  expect(project.has('site/a.cached.js')).toBe(false)
})
