import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { openInDev, patient } from '../support/dev.ts'
import { openGate } from '../support/gate.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const fold = (title) => `:::details[${title}]\nInside ${title}.\n:::`
const folded = (name) => cell('//| code-fold: true', `const ${name} = 1`)
const quiz = (question) => `:::quiz\n${question}\n\n- [ ] Three\n- [x] Four\n\nBecause.\n:::`
const filler = 'Filler.\n\n'.repeat(60)
const square = (size) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`
const openFolds = (page) =>
  page.$$eval('main details[open]', (folds) => folds.map((each) => each.lastChild.textContent))
const button = (page, name) => page.getByRole('button', { name, exact: true })

describeInBrowser('an update of the open page', (openPage) => {
  test('keeps folds, focus, scroll, language and theme, though blocks come and go around them', async () => {
    const text = (...blocks) => lesson(frontMatter('languages: [en, hi]'), 'Hello.', '[hi] नमस्ते।', ...blocks, filler)
    const project = new Project(text('## Gone', filler, fold('One'), fold('Two'), folded('a'), folded('b')))
    const { page, reloads } = await openInDev(openPage, project)
    await button(page, 'Dark theme').click()
    await page.locator('[data-action=language][value=hi]').click()
    await page.getByText('Two', { exact: true }).click()
    const summary = page.locator('.fold', { hasText: 'const b' }).locator('summary')
    await summary.click()
    const { y } = await summary.boundingBox()

    const blocks = ['## New', 'Added.', folded('z'), fold('Zero'), filler, fold('One'), fold('Two'), folded('a')]
    project.write('lessons/a.md', text(...blocks, folded('b')).replace('Inside Two', 'Within Two'))
    await page.getByText('Within Two.').waitFor()
    expect(await openFolds(page)).toEqual(['Within Two.', expect.stringContaining('const b')])
    expect(await summary.evaluate((element) => element === document.activeElement)).toBe(true)
    expect((await summary.boundingBox()).y).toBeCloseTo(y, -0.5)
    expect(await page.evaluate(() => document.documentElement.dataset.theme)).toBe('dark')
    expect([await page.getByText('Hello.').isVisible(), await page.getByText('नमस्ते।').isVisible()]).toEqual([
      false,
      true,
    ])
    await page.locator('[data-action=theme]').click()
    expect(await page.evaluate(() => document.documentElement.dataset.theme)).toBe('light')
    expect(reloads()).toBe(0)
  })

  test('gives the page that a reload would, whatever is moved, added or removed', async () => {
    const pool = ['## A', '### B *b*', 'Text with `code`.', '- x\n- y', '1. x\n\n   ```js\n   y\n   ```', fold('F')]
    pool.push('```js\nplain()\n```', '$$x^2$$', '| a |\n|---|\n| 1 |', folded('a'), quiz('Even?'), ':::note\nN\n:::')
    const drawn = fc.sample(fc.tuple(fc.boolean(), fc.shuffledSubarray(pool)), { seed: 1, numRuns: 8 })
    const texts = drawn.map(([isLive, some]) => lesson(frontMatter(`interactive: ${isLive}`), ...some))
    const project = new Project({ 'lessons/c/a.md': 'First.', 'lessons/c/b.md': quiz('Other?') })
    const { page, url, reloads } = await openInDev(openPage, project, 'c/a.html')
    const other = await openPage()
    const markup = (each) =>
      each.evaluate(() => {
        const sorted = (element) => [...element.attributes].map(({ name, value }) => `${name}=${value}`).sort()
        const elements = [...document.querySelectorAll('.page-layout *')].map((one) =>
          [one.tagName, ...sorted(one)].join(),
        )
        return [document.title, document.querySelector('.page-layout').textContent, ...elements]
      })
    for (const [index, text] of texts.entries()) {
      project.write('lessons/c/a.md', `${text}\nVersion ${index}.\n`)
      await page.getByText(`Version ${index}.`).waitFor()
      await expect.poll(() => page.locator('#showwork-activity > *').count(), patient).toBe(0)
      await other.goto(`${url}c/a.html`)
      expect(await markup(page)).toEqual(await markup(other))
    }
    await other.close()
    expect(reloads()).toBe(0)
  })

  test("keeps a learner's answers and editor, and Run uses the new cells", async () => {
    const gate = await openGate()
    const text = (n, ...more) =>
      lesson(
        frontMatter('interactive: true'),
        'N is {{n}}.',
        quiz('Even?'),
        quiz('Still even?'),
        cell(`const base = ${n}`),
        ...more,
        ':::predict\nWhat?\n:::',
        cell("console.log('n', record('n', base + 1))"),
      )
    const project = new Project(text(10))
    const { page, reloads } = await openInDev(openPage, project)
    await page.getByText('N is 11.').waitFor()
    await page.getByText('Show the answer').first().click()
    await page.getByLabel('Three').last().check()
    await page.locator('.covered > summary').click()
    await button(page, 'Edit').last().click()
    await page.locator('.cm-content').fill("record('n', base + 2)")
    await button(page, 'Run').last().click()
    await page.getByText('N is 12.').first().waitFor()
    await page.locator('.predict textarea').fill('A guess')

    project.write('lessons/a.md', text(20, cell(gate.stop('slow'))))
    await gate.during('slow', async () => {
      await page.getByText('Running cell 2 of 3').waitFor()
      expect(await button(page, 'Run').last().isDisabled()).toBe(true)
      project.write('lessons/a.md', text(30))
      await page.getByText('N is 31.').waitFor()
    })
    await page.locator('.cm-content').getByText('base + 2').waitFor()
    await expect.poll(() => page.evaluate(() => document.activeElement.value), patient).toBe('A guess')
    expect(await page.$$eval('.answer, .covered', (folds) => folds.map(({ open }) => open))).toEqual([
      true,
      false,
      true,
    ])
    expect(await page.getByLabel('Three').last().isChecked()).toBe(true)
    await button(page, 'Run').last().click()
    await page.getByText('N is 32.').first().waitFor()
    await page.getByLabel('Four').last().check()
    await page.locator('.doSubmit').last().click()
    await page.locator('.quiz .status.good').waitFor()
    expect([await page.locator('.my-work').count(), await button(page, 'Run').count()]).toEqual([1, 2])

    await page.locator('.cm-content').fill('for (;;);')
    await button(page, 'Run').last().click()
    await button(page, 'Stop').waitFor()
    project.write('lessons/a.md', text(40))
    await page.getByText('N is 41.').waitFor()
    await expect.poll(() => page.workers().length, patient).toBe(0)
    expect(reloads()).toBe(0)
  })

  test("has replaced pictures, in the lesson and in the config's CSS, and search finds new words", async () => {
    const project = new Project({
      'showwork.config.ts': "export default { css: 'own.css' }",
      'own.css': "h1::after { content: url('a (1).svg'); display: block; line-height: 0 } h1 { font-size: 0 }",
      'a (1).svg': square(10),
      'lessons/a.md': lesson('# A', '![Square](b.svg)', fold('One')),
      'lessons/b.svg': square(10),
      'lessons/other.md': 'Apples.',
    })
    const { page, shows, reloads } = await openInDev(openPage, project)
    const heights = () => page.$$eval('h1, main img', (all) => all.map(({ offsetHeight }) => offsetHeight))
    for (const size of [20, 10]) {
      for (const file of ['a (1).svg', 'lessons/b.svg']) project.write(file, square(size))
      await expect.poll(heights, patient).toEqual([size, size])
    }

    const dialog = page.getByRole('dialog')
    await page.keyboard.press('Control+k')
    await dialog.getByRole('searchbox').fill('apples')
    await dialog.getByText('Apples.').waitFor()
    project.write('lessons/other.md', 'Apples and pears.')
    await dialog.getByText('Apples and pears.').waitFor()
    await page.keyboard.press('Escape')
    project.write('lessons/other.md', 'Plums.')
    await shows('/other.html', 'Plums.')
    await page.keyboard.press('Control+k')
    await dialog.getByRole('searchbox').fill('plums')
    await dialog.getByText('Plums.').waitFor()
    expect(reloads()).toBe(0)
  })

  test("is a reload where the author's own script must run, and folds still stay", async () => {
    const text = (word) => lesson('<p id="own"></p>', `<script>own.textContent = '${word}'</script>`, fold('One'))
    const project = new Project(text('Old'))
    const { page, reloads } = await openInDev(openPage, project)
    await page.getByText('One', { exact: true }).click()
    project.write('lessons/a.md', text('New'))
    await page.getByText('New').waitFor()
    await page.getByText('Inside One.').waitFor()
    project.write('showwork.config.ts', 'export default { title: }')
    await page.getByText('This does not build').waitFor()
    expect([await page.locator('#own').textContent(), reloads()]).toEqual(['New', 1])
  })

  test('lets the end of the page be scrolled clear of an error', async () => {
    const project = new Project(lesson(filler, cell("throw new Error('line\\n'.repeat(100))"), 'The end.'))
    const { page } = await openInDev(openPage, project)
    const panel = page.locator('#showwork-diagnostics')
    expect((await panel.boundingBox()).y).toBeLessThan(page.viewportSize().height * 0.6)
    await page.evaluate(() => scrollTo({ top: 1e6, behavior: 'instant' }))
    const end = await page.getByText('The end.').boundingBox()
    expect(end.y).toBeGreaterThan(0)
    expect(end.y + end.height).toBeLessThan((await panel.boundingBox()).y)
  })
})
