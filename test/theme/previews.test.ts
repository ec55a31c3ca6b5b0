import { pathToFileURL } from 'node:url'
import { beforeAll, expect, test } from 'vitest'
import { violations } from '../learner/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { openInDev, patient } from '../support/dev.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const plot = (name, caption) =>
  cell(
    `figure('${name}', { marks: [Plot.lineY([1, 3], { stroke: 'var(--series-1)', clip: true })] }, { caption: '${caption}' })`,
  )

const files = {
  'lessons/a.md': lesson(
    '# A',
    'A note[^n].',
    ...['@thm-b', '@fig-line', '@fig-dot', '@exr-b', '@sec-b', '@fig-covered'],
    '[^n]: An aside.',
  ),
  'lessons/low.md': lesson(
    '# Low',
    '<div style="height: 300px"></div>',
    '@fig-tall',
    '<div style="height: 900px"></div>',
  ),
  'lessons/c/tall.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="900"><path d="M0 0V900H90"/></svg>',
  'lessons/c/tall.md': lesson('# Tall', '![A ramp](tall.svg){#fig-tall}'),
  'lessons/c/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  'lessons/c/b.md': lesson(
    frontMatter('languages: [en, hi]', 'interactive: true'),
    '# B',
    '## Start {#sec-b}',
    'Opening words.',
    'See @thm-b, @fig-line and @fig-covered.',
    ':::theorem{#thm-b}\nMeans settle at $\\mu$.\n\n[hi] माध्य स्थिर होते हैं।\n:::',
    plot('line', 'A line, by @thm-b'),
    '![A dot](dot.svg){#fig-dot}',
    '::::exercise{#exr-b}\nProve it.\n\n:::solution\nSecret.\n:::\n::::',
    ':::predict\nWhich way?\n:::',
    plot('covered', 'Upwards'),
  ),
}

describeInBrowser('previews', (openPage) => {
  const project = new Project(files)
  beforeAll(() => void project.build())

  async function open(id, options) {
    const page = await openPage(options)
    await page.goto(pathToFileURL(project.path(`site/${id}.html`)).href)
    const link = (label) => page.locator(`a[href$="${label}"]:is([data-preview], [data-footnote-ref])`).first()
    const preview = page.getByRole('tooltip')
    async function textAt(label) {
      await page.keyboard.press('Escape')
      await link(label).hover()
      return (await preview.innerText()).replace(/\s+/g, ' ').normalize('NFKC')
    }
    return { page, link, preview, textAt }
  }

  test("show another lesson's targets from file://, in this page's language and with their styles", async () => {
    const { page, preview, textAt } = await open('a')
    expect(await page.locator('[src*="preview."], [href*="preview."]').count()).toBe(0)
    expect(await textAt('fn-n')).toMatch(/^An aside\. ?$/)
    expect(await textAt('thm-b')).toMatch(/^B Theorem 1 ?Means settle at μ ?\.$/)
    expect(await textAt('exr-b')).toBe('B Exercise 1 Prove it.')
    expect(await preview.textContent()).not.toContain('Secret')
    expect(await textAt('sec-b')).toBe('B Start Opening words.')
    expect(await textAt('fig-line')).toContain('Figure 1. A line, by Theorem 1')
    const stroke = await preview
      .locator('path')
      .last()
      .evaluate((line) => getComputedStyle(line).stroke)
    expect(stroke).toMatch(/^rgb/)
    await textAt('fig-dot')
    await expect.poll(() => preview.locator('img').evaluate(({ naturalWidth }) => naturalWidth), patient).toBe(9)
  })

  test('show a picture whole, with its caption, and with paper behind it in the dark', async () => {
    const { page, preview, textAt } = await open('low', { colorScheme: 'dark', viewport: { width: 800, height: 720 } })
    await textAt('fig-tall')
    const picture = preview.locator('img')
    await expect.poll(() => picture.evaluate(({ naturalHeight }) => naturalHeight), patient).toBe(900)
    await expect.poll(() => preview.evaluate((box) => box.scrollHeight - box.clientHeight), patient).toBe(0)
    expect((await picture.boundingBox()).height).toBe(320)
    expect(await picture.evaluate((each) => getComputedStyle(each).backgroundColor)).toMatch(/^rgb\(2\d\d, /)
    expect(await violations(page)).toEqual([])
  })

  test('stay while they are pointed at, and follow the focus', async () => {
    const { page, link, preview, textAt } = await open('a')
    await textAt('thm-b')
    await preview.hover()
    await page.waitForTimeout(600)
    expect(await preview.count()).toBe(1)
    await page.mouse.move(0, 0)
    await preview.waitFor({ state: 'detached' })

    await page.keyboard.press('Tab')
    await link('thm-b').focus()
    await preview.getByText('Means settle').waitFor()
    expect(await link('thm-b').getAttribute('aria-describedby')).toBe(await preview.getAttribute('id'))
    await page.keyboard.press('Tab')
    await preview.getByText('A line').waitFor()
    await page.keyboard.press('Escape')
    expect(await preview.count()).toBe(0)
  })

  test('on their own page follow the chosen language, repeat no id, and keep a cover', async () => {
    const { page, link, preview, textAt } = await open('c/b')
    await page.locator('button[value=hi]').click()
    expect(await textAt('thm-b')).toMatch(/^प्रमेय 1 ?माध्य स्थिर होते हैं।$/)
    await textAt('fig-line')
    const ids = await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id))
    expect(new Set(ids).size).toBe(ids.length)
    await page.keyboard.press('Escape')
    await link('fig-covered').hover()
    await page.waitForTimeout(600)
    expect(await preview.count()).toBe(0)
    await page.locator('.covered').evaluate((cover) => cover.setAttribute('open', ''))
    await page.mouse.move(0, 0)
    expect(await textAt('fig-covered')).toContain('Upwards')
  })

  test('on a phone, a first tap previews and a second follows, as does one with nothing to show', async () => {
    const { page, link, preview } = await open('a', { hasTouch: true, viewport: { width: 320, height: 600 } })
    await link('fig-line').tap()
    const { x, y, width, height } = await preview.boundingBox()
    expect([x >= 0, y >= 0, x + width <= 320, y + height <= 600]).toEqual([true, true, true, true])
    await link('fig-line').tap()
    await page.waitForURL(/b\.html#fig-line$/)
    await page.goBack()
    await link('fig-covered').tap()
    await page.waitForURL(/b\.html#fig-covered$/)
  })

  test("a reader's Run keeps numbers and references", async () => {
    const { page } = await open('c/b')
    await page.locator('.doEdit').first().click()
    await page
      .locator('.cm-content')
      .fill("figure('line', { marks: [Plot.dotY([1])] }, { caption: 'Dots, by @thm-b' })")
    await page.locator('.doRun').first().click()
    await expect
      .poll(() => page.locator('#fig-line figcaption').innerText(), patient)
      .toBe('Figure 1. Dots, by Theorem 1')
  })

  test('in dev, they start with the first reference and show the latest text', async () => {
    const live = new Project({ 'lessons/a.md': '# A', 'lessons/b.md': ':::theorem{#thm-b}\nOld.\n:::' })
    const { page, shows } = await openInDev(openPage, live)
    live.write('lessons/a.md', '# A\n\nBy @thm-b.')
    const previewed = async () => {
      await page.mouse.move(0, 0)
      await page.keyboard.press('Escape')
      await page.locator('a[data-preview]').hover()
      return page.getByRole('tooltip').innerText({ timeout: 2000 }).catch(String)
    }
    await expect.poll(previewed, patient).toContain('Old.')
    live.replace('lessons/b.md', 'Old.', 'New.')
    await shows('/b.html', 'New.')
    expect(await previewed()).toContain('New.')
  })
})
