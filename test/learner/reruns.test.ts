// A page's runs, one after another in the same worker, against builds that have each setting as their default.
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { Key } from 'selenium-webdriver'
import { beforeAll, expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { describeInEngines } from '../support/engines.ts'
import { cell, fence } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { defaults, files, lessons, ranges } from './reruns-lessons.ts'
import { button, interactive, press, runEdited, siteOf, soon, valueText } from './support.ts'

const move = fc.oneof(
  ...Object.entries(ranges).map(([key, [min, max]]) => fc.tuple(fc.constant(key), fc.integer({ min, max }))),
)
// The first moves are sure to leave something behind, and then to look for it from below.
const moves = [['n', 2], ['k', 3], ['n', 5], ...fc.sample(move, { seed: 15, numRuns: 6 })]
const visited = moves.map((_, at) => ({ ...defaults, ...Object.fromEntries(moves.slice(0, at + 1)) }))
const variants = Object.entries(lessons).flatMap(([name, lessonWith]) => [
  [`lessons/${name}.md`, lessonWith(defaults)],
  ...visited.map((values) => [`lessons/${name}-${values.n}-${values.k}.md`, lessonWith(values)]),
])

const slider = (key) => `const ${key} = input('${key}', 1, { min: 1, max: 9 })`
const stamp = "record('stamp', `${Date.now()} ${performance.now()}`)"
const others = {
  'lessons/reach.md': interactive(
    '{{stamp}} {{all}}',
    cell(slider('used'), slider('idle'), slider('again')),
    cell('//| cache: true', slider('own'), "const sum = used + own + input('again', 1, { min: 1, max: 9 })", stamp),
    cell(slider('below'), "record('all', [sum, idle, again, below, rng(1).randint(1, 1e9)].join())"),
  ),
  'lessons/below.md': interactive(
    '{{stamp}} {{all}}',
    cell(slider('n'), 'const count = ((at) => () => ++at)(0), tools = { count }'),
    cell(
      '//| cache: true',
      'const twice = 2 * n, model = new (class { size = n })(), sizeOf = () => model.size',
      'if (n > 1) count()',
      stamp,
    ),
    cell(slider('k'), "record('all', [twice, k].join())"),
    '::::exercise',
    fence('ts starter', 'const half = 0'),
    fence('ts solution', 'const half = twice / 2'),
    fence('ts check', "claim('It is half', half === n)"),
    '::::',
  ),
  'lessons/long.md': interactive(
    '{{stamp}} {{all}}',
    cell(slider('n'), 'const pixels = new Uint8Array(n > 1 ? 4e7 : 1)'),
    cell('//| cache: true', 'const row = Object.assign(new Uint8Array(2e5), { width: n })', stamp),
    cell(slider('k'), "record('all', [pixels.length, row.width, k].join())"),
  ),
  'lessons/luck.md': interactive(
    '{{luck}}',
    cell('//| cache: true', 'const random = rng(1), first = random.randint(1, 1e9)'),
    cell(slider('n'), "record('luck', [first, random.randint(1, 1e9), Math.random(), n].join())"),
  ),
  'lessons/hidden.md': interactive(
    '{{twice}}',
    '::input[n]',
    cell('//| echo: false', '//| cache: true', slider('n'), 'Math.random()'),
    cell('//| echo: false', "record('twice', 2 * n)"),
  ),
  'lessons/rejection.md': interactive(
    '{{twice}}',
    cell(slider('n'), "record('twice', 2 * n)", "if (n === 2) void Promise.reject(new Error('Left behind'))"),
  ),
  'lessons/figure.md': interactive(
    '{{twice}}',
    cell(
      slider('n'),
      "record('twice', 2 * n)",
      "claim('It is small', n < 2)",
      "figure('dots', { marks: [Plot.dot([[1, n]])] }, { alt: 'Dots' })",
      "if (n > 8) throw new Error('Too many')",
    ),
  ),
}

/** What a page shows of its results. Without `html`, that is the open page. */
function resultsIn(html) {
  const page = html ? new DOMParser().parseFromString(html, 'text/html') : document
  return [...page.querySelectorAll('.outputs :is(pre, td), .outputs svg circle')].map((node) =>
    node.matches('circle') ? `${node.getAttribute('cx')},${node.getAttribute('cy')}` : node.textContent,
  )
}

const fieldOf = (page, key) => page.locator(key === 'seed' ? '.seed .exact' : `#input-${key} .exact`)

async function set(page, key, value) {
  const field = fieldOf(page, key)
  await field.fill(String(value))
  await field.press('Enter')
}

const project = new Project({ ...files, ...others, ...Object.fromEntries(variants) })

describeInBrowser('runs in one worker', (newPage) => {
  const open = siteOf(project, newPage)

  test.each(Object.keys(lessons))('give the results of a build at each setting: %s', async (name) => {
    let workers = 0
    const page = await open(name, { prepare: (each) => each.on('worker', () => workers++) })
    for (const [at, [key, value]] of moves.entries()) {
      await set(page, key, value)
      const built = await page.evaluate(resultsIn, project.page(`${name}-${visited[at].n}-${visited[at].k}`))
      expect(built).not.toEqual([])
      await soon(() => page.evaluate(resultsIn)).toEqual(built)
    }
    expect(workers > 1).toBe(!/^(?:pure|cached)/.test(name))
  })

  test('give the results of `check --seed`', async () => {
    const page = await open('luck')
    const published = await valueText(page, 'luck')
    for (const seed of [7, 2]) {
      const before = await valueText(page, 'luck')
      await set(page, 'seed', seed)
      await set(page, 'n', 2)
      await soon(() => valueText(page, 'luck')).toMatch(/,2$/)
      await set(page, 'n', 1)
      await soon(() => valueText(page, 'luck')).toMatch(/,1$/)
      const luck = await valueText(page, 'luck')
      expect([published, before]).not.toContain(luck)
      expect(project.run(['check', '--seed', String(seed), 'lessons/luck.md']).stdout).toContain(luck)
    }
  })

  test('repeat a cached cell exactly when a choice that reaches it changes', async () => {
    const page = await open('reach')
    async function reruns(key, value) {
      const [stamp, all] = [await valueText(page, 'stamp'), await valueText(page, 'all')]
      await set(page, key, value)
      await soon(() => valueText(page, 'all')).not.toBe(all)
      return (await valueText(page, 'stamp')) !== stamp
    }
    for (const [key, value] of [
      ['used', 1],
      ['used', 2],
      ['own', 2],
      ['again', 2],
    ]) {
      if (value > 1) expect(await reruns(key, value), key).toBe(true)
      for (const apart of ['below', 'idle', 'seed']) {
        const next = Number(await fieldOf(page, apart).inputValue()) + 1
        expect(await reruns(apart, next), `${apart} after ${key}`).toBe(false)
      }
    }
    await runEdited(
      page.locator('.cell').first(),
      [slider('used'), slider('idle'), slider('again'), '// Mine'].join('\n'),
    )
    expect(await reruns('below', 9)).toBe(false)
  })

  test('skip a cached cell at a setting for exercises and edits below, unless they need what was not kept', async () => {
    const page = await open('below')
    await set(page, 'n', 3)
    await soon(() => valueText(page, 'all')).toBe('6,1')
    const stamp = await valueText(page, 'stamp')
    const [below, attempt] = [page.locator('.cell').nth(2), page.locator('.exercise .cell').first()]
    await runEdited(attempt, 'const half = twice / 2')
    await press(attempt, 'Check')
    await set(page, 'k', 2)
    await soon(() => valueText(page, 'all')).toBe('6,2')
    expect(await valueText(page, 'stamp')).toBe(stamp)
    for (const [code, value, isSkipped] of [
      ['twice + n', '9', true],
      ['sizeOf()', '3', false],
      ['tools.count()', '2', false],
      ['twice - n', '3', true],
    ]) {
      await runEdited(below, `record('all', ${code})`)
      await soon(() => valueText(page, 'all')).toBe(value)
      expect((await valueText(page, 'stamp')) === stamp, code).toBe(isSkipped)
    }
  })

  test('keep a cached cell among very long typed arrays, with their properties', async () => {
    const page = await open('long')
    await set(page, 'n', 2)
    await soon(() => valueText(page, 'all')).toBe('40000000,2,1')
    const stamp = await valueText(page, 'stamp')
    await set(page, 'k', 2)
    await soon(() => valueText(page, 'all')).toBe('40000000,2,2')
    expect(await valueText(page, 'stamp')).toBe(stamp)
  })

  test('serve a lesson that shows no cell, and whose only random numbers are in a skipped one', async () => {
    project.replace('lessons/hidden.md', '2 * n', 'n + n')
    expect(project.succeeds(['build']).stdout).toMatch(/hidden\.md.*cached cell/)
    const page = await open('hidden')
    expect(await button(page, 'Another seed').count()).toBe(1)
    await set(page, 'n', 4)
    await soon(() => valueText(page, 'twice')).toBe('8')
  })

  test('blame a rejection that nothing awaits on its own run', async () => {
    const page = await open('rejection')
    await set(page, 'n', 2)
    await soon(() => page.locator('body').innerText()).toMatch(/Error: Left behind/)
    await set(page, 'n', 3)
    await soon(() => valueText(page, 'twice')).toBe('6')
    await soon(() => page.locator('body').innerText()).not.toMatch(/Error: Left behind/)
  })

  test('need no compiler for a figure, a false claim or the line of an error, and at most 300 kB', async () => {
    const fetched = new Set()
    const note = (request) => fetched.add(new URL(request.url()).pathname.replace(project.root, ''))
    const page = await open('figure', { prepare: (each) => each.on('request', note) })
    await set(page, 'n', 4)
    await soon(() => valueText(page, 'twice')).toBe('8')
    const files = [...fetched].filter((file) => file.startsWith('/site/'))
    expect(files.reduce((sum, file) => sum + gzipSync(project.read(file)).length, 0)).toBeLessThan(300_000)
    await set(page, 'n', 9)
    await soon(() => page.locator('body').innerText()).toMatch(/Error: Too many/)
    expect([...fetched].filter((file) => /compiler|sucrase/.test(file))).toEqual([])
  })
})

describeInEngines('runs in one worker', (tab) => {
  beforeAll(() => project.has('site') || project.build())

  test.each(['pure', 'prototype', 'cached'])('give the results of a build: %s', async (name) => {
    await tab.open(pathToFileURL(project.path(`site/${name}.html`)).href)
    await tab.evaluate(() => {
      window.workers = 0
      window.Worker = new Proxy(Worker, { construct: (native, values) => ++window.workers && new native(...values) })
    })
    for (const [at, [key, value]] of moves.slice(0, 3).entries()) {
      await tab.type(`#input-${key} .exact`, Key.END, Key.BACK_SPACE, String(value), Key.ENTER)
      const built = await tab.evaluate(resultsIn, project.page(`${name}-${visited[at].n}-${visited[at].k}`))
      await soon(() => tab.evaluate(resultsIn)).toEqual(built)
    }
    // Other engines fetch the compiler to reword the error in `pure`, which costs a worker.
    if (name === 'cached') expect(await tab.evaluate(() => window.workers)).toBe(1)
  })
})
