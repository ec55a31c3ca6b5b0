import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { openInDev, patient, serve } from '../support/dev.ts'
import { openGate } from '../support/gate.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const figure = "figure('f', { marks: [Plot.dot([[1, b]])] }, { alt: 'Dot' })"
const first = (n) => cell(`console.log('first', record('a', ${n}))`)
const second = (n, before = '') => cell(before, `const b = record('b', ${n})`, "console.log('second', b)", figure)

/** The results that look faded, as `key`, `figure name` or `output text`. */
const faded = (page) =>
  page.$$eval('.value, [data-figure], .outputs', (results) =>
    results
      .filter((each) => Number(getComputedStyle(each).opacity) < 0.6)
      .map((each) => each.dataset.key ?? each.dataset.figure ?? each.querySelector('samp').textContent),
  )

describeInBrowser('a page whose lesson is running', (openPage) => {
  test('has new prose and ended cells, fades the rest, and keeps its run through a save of prose', async () => {
    const gate = await openGate()
    const prose = 'A is {{a}}, B is {{b}}.\n\n::figure[f]'
    const project = new Project(lesson('Old.', prose, first(1), second(2)))
    const { page, said, reloads } = await openInDev(openPage, project)
    await page.getByText('A is 1, B is 2.').waitFor()
    expect(await faded(page)).toEqual([])

    const counted = `(await import('node:fs')).appendFileSync('_runs', 'x'); ${gate.stop('slow')}`
    project.write('lessons/a.md', lesson('New.', prose, cell('// Added.'), first(3), second(4, counted)))
    await gate.during('slow', async () => {
      await page.getByText('A is 3, B is 2.').waitFor()
      await page.getByText('first 3').waitFor()
      await expect.poll(() => faded(page), patient).toEqual(['b', 'f', 'second 2'])
      await page.getByRole('status').getByText('Running cell 3 of 3, line 15').waitFor()
      await expect.poll(said, patient).toMatch(/^lessons\/a\.md:15: running cell 3 of 3, \d+ s$/m)

      project.replace('lessons/a.md', 'New.', 'Newer.\n\nAnd longer.')
      await page.getByText('And longer.').waitFor()
      await page.getByRole('status').getByText('Running cell 3 of 3, line 17').waitFor()
      expect(Number.parseInt(await page.getByRole('timer').textContent(), 10)).toBeGreaterThanOrEqual(2)
      expect(await page.locator('[data-running]').textContent()).toContain('appendFileSync')
      await expect.poll(() => faded(page), patient).toEqual(['b', 'f', 'second 2'])
    })
    await page.getByText('A is 3, B is 4.').waitFor()
    await expect.poll(() => page.locator('body').ariaSnapshot(), patient).not.toMatch(/running/i)
    expect(await faded(page)).toEqual([])
    expect([project.read('lessons/_runs'), reloads()]).toEqual(['x', 0])
  })

  test('keeps the earlier results through a save that empties the file first', async () => {
    const gate = await openGate()
    const project = new Project(lesson('A is {{a}}, B is {{b}}.', first(1), second(2)))
    const { page } = await openInDev(openPage, project)
    await page.getByText('A is 1, B is 2.').waitFor()
    project.write('lessons/a.md', '')
    await setTimeout(60)
    project.write('lessons/a.md', lesson('A is {{a}}, B is {{b}}.', first(3), second(4, gate.stop('slow'))))
    await gate.during('slow', () => page.getByText('A is 3, B is 2.').waitFor())

    project.write('lessons/a.md', '')
    await page.getByText('A is 3').waitFor({ state: 'detached' })
  })

  test('fades what it keeps from before an error, whatever failed', async () => {
    const text = (...cells) => lesson('A is {{a}}, B is {{b}}.', ...cells)
    const project = new Project(text(first(1), second(2))).build()
    const { page } = await openInDev(openPage, project)
    const all = ['a', 'b', 'first 3', 'second 2']
    const shows = async (message, results) => {
      await page.getByRole('alert').getByText(message).waitFor()
      await expect.poll(() => faded(page), patient).toEqual(results)
    }
    project.write('lessons/a.md', text(first(3), second(4, "throw new Error('boom')")))
    await shows('boom', ['b', 'second 2'])
    await page.getByText('A is 3, B is 2.').waitFor()

    const writing = cell("(await import('node:fs')).writeFileSync('_ran', '')")
    project.write('lessons/a.md', text(writing, first(3), second(4, 'const = 1')))
    await shows('const = 1', all)
    expect(project.has('lessons/_ran')).toBe(false)

    project.write('lessons/a.md', text(first(3), second(4, '//| ecko: false')))
    await shows('ecko', all)
    project.write('lessons/a.md', text(first(3), second(2), '{{c}}'))
    await shows('No cell records `c`', ['c'])
    project.write('showwork.config.ts', 'export default { title: }')
    await shows('showwork.config.ts', [...all, 'c'])
  })

  test.each([
    ['quotes', "record('a', 1)", ['_b.md#b']],
    ['imports', "import { b } from './_b.md'\nrecord('a', b)", ['a', '_b.md#b', 'A']],
  ])('names the lesson that it waits for and %s, and fades what rests on that', async (_, code, results) => {
    const gate = await openGate()
    const project = new Project({
      'lessons/a.md': lesson('A is {{a}}, B is {{_b.md#b}}.', cell(code, "console.log('A')")),
      'lessons/_b.md': cell("export const b = record('b', 1)"),
    }).build()
    const { page, said } = await openInDev(openPage, project)
    project.write('lessons/_b.md', cell(gate.stop('slow'), "export const b = record('b', 2)"))
    await gate.during('slow', async () => {
      await page.getByText('Waiting for lessons/_b.md, which is running cell 1 of 1').waitFor()
      await expect.poll(() => faded(page), patient).toEqual(results)
      await page.getByText('A is 1, B is 1.').waitFor()
    })
    await page.getByText('B is 2.').waitFor()
    await expect.poll(said, patient).toMatch(/Ran lessons\/_b\.md.*its cells changed/)
  })

  test('appears where there was none, goes with its file, and outlives a restart of the server', async () => {
    const project = new Project({ 'lessons/endless.md': cell('await new Promise((go) => setTimeout(go, 1e5))') })
    const { page, url, stop } = await openInDev(openPage, project, 'endless.html')
    await page.goto(`${url}a.html`)
    project.write('lessons/a.md', 'First.')
    await page.getByText('First.').waitFor()
    await stop()
    project.write('lessons/a.md', 'Second.')
    await serve(project, '--port', new URL(url).port)
    await page.getByText('Second.').waitFor()
    project.remove('lessons/a.md')
    await page.getByRole('heading', { name: /not found/i }).waitFor()
  })
})

test('a save below a cached cell says that it was skipped', async () => {
  const project = new Project(lesson(cell('//| cache: true', 'const n = 1'), cell("console.log('n', n + 1)"))).build()
  const { shows, said } = await serve(project)
  project.replace('lessons/a.md', '+ 1', '+ 2')
  await shows('/a.html', 'n 3')
  await expect.poll(said, patient).toContain(' (1 cached cell skipped): its cells changed')
})

test('a lesson that has never finished has its prose, and its place in the site', async () => {
  const project = new Project({
    'lessons/a.md': lesson(
      '# Endless',
      'Some prose.',
      first(1),
      cell('await new Promise((go) => setTimeout(go, 1e5))'),
    ),
    'lessons/b.md': lesson('# Broken', 'More prose.', cell('missing()')),
  })
  const { shows } = await serve(project)
  for (const text of ['Some prose.', 'first 1', 'Running cell 2 of 2']) await shows('/a.html', text)
  for (const text of ['More prose.', 'missing is not defined']) await shows('/b.html', text)
  for (const text of ['Endless', 'Broken']) await shows('/', text)
})

test('a type error is a warning in the page and the terminal, until it is mended', async () => {
  const project = new Project({
    'lessons/a.md': cell("import type { Count } from '../types.ts'", 'const n: Count = 1', "console.log('n', n)"),
    'lessons/unopened.md': cell('const s: string = 2'),
    'types.ts': 'export type Count = number',
  })
  const { get, shows, said } = await serve(project)
  const page = async () => (await get('/a.html')).text
  await expect.poll(said, patient).toContain('lessons/unopened.md:2:7: warning: Type error')
  project.replace('lessons/a.md', '= 1', "= 'one'")
  await shows('/a.html', 'This builds with 1 warning')
  expect(await page()).toMatch(/n one.*lessons\/a\.md:3:7: warning: Type error/s)

  project.write('types.ts', 'export type Count = string')
  await expect.poll(page, patient).not.toContain('warning')
  project.remove('lessons/unopened.md')
  await expect.poll(said, patient).toContain('The type errors are gone.')
  expect(said().match(/warning: Type error/g)).toHaveLength(2)
})

test('a name that the run has reported is not reported again as a type error, even as it is mended', async () => {
  const project = new Project(cell('missing()', 'const s: string = 1'))
  const { get, shows, said } = await serve(project)
  await shows('/a.html', 'not assignable')
  expect((await get('/a.html')).text).toMatch(/missing is not defined/)
  expect((await get('/a.html')).text).not.toContain('Cannot find name')
  const before = said().length
  project.write('lessons/a.md', cell("console.log('mended')"))
  await expect.poll(said, patient).toContain('The type errors are gone.')
  expect(said().slice(before)).not.toContain('Cannot find name')
})
