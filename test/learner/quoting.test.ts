import fs from 'node:fs'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { button, runEdited, siteOf, soon, violations } from './support.ts'

const code = (n) =>
  [
    `record('n', ${n})`,
    "table([{ a: 1 }], { caption: '{{z.md#n:.1f}} and {{_p.md#n}} and {{a.md#n}}' })",
    "figure('f', { marks: [Plot.dotX([1])] }, { alt: 'Alt {{z.md#n:.2f}}' })",
  ].join('\n')

describeInBrowser('values from other lessons', (newPage) => {
  const project = new Project({
    'lessons/a.md': lesson(
      frontMatter('interactive: true', 'description: Lede {{z.md#n}} and {{n}}'),
      'Theirs {{z.md#n}}, mine {{a.md#n}}.',
      '$x = {{z.md#n}}$',
      cell(code(1)),
    ),
    'lessons/z.md': lesson(cell('//| code-fold: true', "record('n', 7)")),
    'lessons/_p.md': lesson(cell("record('n', '<b>')")),
  })
  const open = siteOf(project, newPage)

  test("a Run leaves them as published, on the page and in the reader's notebook", async () => {
    const page = await open('a')
    await runEdited(page.locator('.cell'), code(2))
    expect(await page.locator('.prose > p').first().innerText()).toBe('Theirs 7, mine 2.')
    expect(await page.locator('.lede').innerText()).toBe('Lede 7 and 2')
    expect(await page.locator('caption').innerText()).toBe('7.0 and <b> and 2')
    expect(await page.locator('caption a').first().getAttribute('href')).toBe('z.html#cell-1')
    expect(await page.locator('figure svg').first().getAttribute('aria-label')).toBe('Alt 7.00')
    expect(await page.locator('.stale, .changed[data-key*="#"]').count()).toBe(0)
    expect(await violations(page)).toEqual([])

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download my notebook').click()])
    const saved = fs.readFileSync(await download.path(), 'utf8')
    expect(saved).toContain('Theirs 7, mine 2.')
    expect(saved).toContain('Alt 7.00')
  })

  test('one in a formula leads to its cell, and opens the code there', async () => {
    const page = await open('a')
    await page.locator('math [data-key]').click()
    await soon(() => page.url()).toMatch(/z\.html#cell-1$/)
    await soon(() => page.locator('.fold[open]').count()).toBe(1)
  })
})
