import { expect, test } from 'vitest'
import { siteOf, soon } from '../learner/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const savings = (...settings) =>
  lesson(
    frontMatter('interactive: true', ...settings),
    'Rate {{rate}} gives {{sum}}, or $x = {{sum}}$, in {{version}}. It was {{other.md#old}}.',
    cell(
      "const rate = input('rate', 1.5, { min: 0, max: 2000, step: 0.5, format: ',.1f' })",
      "const part = input('part', 0.25, { options: [0.25, 0.5] })",
      "record('sum', rate * 1000, ',.1f')",
      "record('version', '1.5')",
      'console.log(rate)',
      "table([{ sum: rate * 1000, name: 'v1.5' }], { format: { sum: ',.1f' } })",
      "figure('dots', { x: { ticks: [rate] , tickFormat: ',.1f' }, marks: [Plot.dotX([0, rate])] }, {",
      "  alt: 'Up to {{sum}}',",
      "  caption: (rate > 2 ? 'Now' : 'First') + ' {{sum}} {{other.md#old}} [en] Sum {{sum}} {{other.md#old}}',",
      '})',
    ),
    'Summe {{rate}} {{sum}}\n[en] Sum {{rate}} {{sum}}',
  )

const project = new Project({
  'lessons/de.md': savings('languages: [de, en]', 'description: |\n  Bis {{sum}}\n  [en] To {{sum}}'),
  'lessons/fr.md': savings('languages: [fr, en]'),
  'lessons/c/still.md': lesson(
    frontMatter('languages: [en, de]'),
    cell("table([{ a: [1.5, 2], b: '2.5', c: 0.5 }, { a: 'x', b: 3.5 }])"),
  ),
  'lessons/other.md': lesson(cell("record('old', 1234.5, ',.1f')")),
})

/** Runs in the page. */
function numbersOfPage() {
  const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent).join('|')
  return {
    lede: texts('.lede > span'),
    prose: texts('.prose > p [data-key]'),
    field: document.querySelector('.exact').value,
    options: texts('[role=radiogroup] label'),
    printed: texts('samp'),
    table: texts('.table td'),
    tick: texts('[aria-label="x-axis tick label"] text'),
    alt: document.querySelector('figure svg').ariaLabel,
    caption: texts('figcaption [data-key]'),
    listed: texts('.values dd'),
  }
}

const published = {
  lede: 'Bis 1.500,0|To 1,500.0',
  prose: '1,5|1.500,0|1.500,0|1.5|1.234,5|1,5|1.500,0|1.5|1,500.0',
  field: '1,5',
  options: '0,25|0,5',
  printed: '1.5',
  table: '1.500,0|v1.5',
  tick: '1,5',
  alt: 'Up to 1.500,0',
  caption: '1.500,0|1.234,5|1,500.0|1,234.5',
  listed: '1.500,0|1.5',
}

describeInBrowser('number marks', (newPage) => {
  const open = siteOf(project, newPage)

  test('a page has them without script, as do its downloads, and snapshots do not', async () => {
    const page = await open('de', { javaScriptEnabled: false })
    expect(await page.evaluate(numbersOfPage)).toEqual(published)
    expect(project.read('site/de.dots.dark.svg')).toMatch(/aria-label="Up to 1.500,0"[\s\S]*>1,5<\/text>/)
    expect(project.values('de')).toMatchObject({ rate: '1.5', sum: '1,500.0', 'other.md#old': '1,234.5' })
    for (const end of ['yaml', 'dots.svg'])
      expect(project.read(`snapshots/de.${end}`)).toBe(project.read(`snapshots/fr.${end}`))
  })

  test("a Run that changes nothing marks nothing, whatever the browser's language", async () => {
    const page = await open('de', { locale: 'hi-IN' })
    await page.locator('.doRun').click()
    await page.getByText('The results are as published.').first().waitFor()
    expect(await page.evaluate(numbersOfPage)).toEqual(published)
    expect(await page.locator('.changed').count()).toBe(0)
  })

  test('a typed number is read with them, all results follow, and Published brings back the first', async () => {
    const page = await open('de')
    await page.locator('.exact').fill('1.200')
    await page.keyboard.press('Enter')
    await soon(() => page.evaluate(numbersOfPage)).toEqual({
      ...published,
      lede: 'Bis 1.200.000,0|To 1,200,000.0',
      prose: '1.200,0|1.200.000,0|1.200.000,0|1.5|1.234,5|1.200,0|1.200.000,0|1,200.0|1,200,000.0',
      field: '1.200,0',
      printed: '1200',
      table: '1.200.000,0|v1.5',
      tick: '1.200,0',
      alt: 'Up to 1.200.000,0',
      caption: '1.200.000,0|1.234,5|1,200,000.0|1,234.5',
      listed: '1.200.000,0|1.5',
    })
    expect(await page.locator('td.changed').evaluate(({ dataset }) => ({ ...dataset }))).toEqual({
      was: '1.500,0',
      trend: 'up',
    })
    expect(page.url()).toMatch(/\?rate=1200$/)
    await page.getByRole('button', { name: 'Published', exact: true }).click()
    await soon(() => page.evaluate(numbersOfPage)).toEqual(published)
  })

  test('results and controls take those of the chosen language, before and after a run', async () => {
    const page = await open('de')
    const choose = (lang) => page.locator(`.languages [value="${lang}"]`).click()
    const shown = () => page.evaluate(numbersOfPage)
    const inEnglish = { field: '1.5', options: '0.25|0.5', table: '1,500.0|v1.5', tick: '1.5', listed: '1,500.0|1.5' }
    await choose('en')
    await page.reload()
    expect(await shown()).toEqual({ ...published, ...inEnglish })
    await page.locator('.exact').fill('1,200')
    await page.keyboard.press('Enter')
    await soon(shown).toMatchObject({ field: '1,200.0', table: '1,200,000.0|v1.5', tick: '1,200.0' })
    await choose('')
    await soon(shown).toMatchObject({ field: '1.200,0', table: '1.200.000,0|v1.5', tick: '1.200,0' })
    expect(await page.locator('td.changed').getAttribute('data-was')).toBe('1.500,0')
    await page.getByRole('button', { name: 'Published', exact: true }).click()
    await soon(shown).toEqual(published)
  })

  test.each(['still', '_print'])('so do those of %s, and a page in one language loads nothing for it', async (id) => {
    const page = await open(`c/${id}`)
    await page.locator('.languages [value=de]').click()
    await soon(() => page.locator('td').allTextContents()).toEqual(['1,5; 2', '2.5', '0,5', 'x', '3,5', ''])
    await page.locator('.languages [value=en]').click()
    await soon(() => page.locator('td').allTextContents()).toEqual(['1.5, 2', '2.5', '0.5', 'x', '3.5', ''])
    expect(project.page('other')).not.toMatch(/marks|data-numbers/)
  })

  test('a number that is moved in a translation keeps its own marks, before any result has come', async () => {
    const page = await open('de', { over: 'http', prepare: (page) => page.route('**/live.js*', () => {}) })
    await page.locator('.translation [data-key=rate]').focus()
    await page.keyboard.press('ArrowRight')
    await soon(() => page.locator('[data-key=rate]').allTextContents()).toEqual(['2,0', '2,0', '2.0'])
  })
})
