import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { button, interactive, press, runEdited, siteOf, soon, statusOf, valueText, violations } from './support.ts'

const written = '::::exercise[Prove it]\nShow it.\n\n:::hint\nExpand.\n:::\n\n:::solution\nBy linearity.\n:::\n::::'
const coded = lesson(
  '::::exercise',
  fence('ts starter', 'const n = 0'),
  fence('ts solution', 'const n = 1 + 1'),
  fence('ts check', "claim('It is two', n === 2)"),
  '::::',
)
const quiz = (line) => `:::quiz\nWhat is the error?\n\n${line}\n\nDivide by the root.\n:::`

async function answer(page, text) {
  await page.getByLabel('Your answer').fill(text)
  await page.keyboard.press('Enter')
  return statusOf(page.locator('.quiz'))
}

describeInBrowser('homework', (newPage) => {
  const project = new Project({
    'lessons/c/index.md': lesson(frontMatter('numbered: true'), '# Course'),
    'lessons/c/paper.md': lesson(
      '# Paper',
      written,
      quiz('= {{se}} ± 0.05 cm'),
      cell('// hide', "record('se', -5.72)"),
    ),
    'lessons/c/plain.md': '# Plain',
    'lessons/moving.md': interactive(
      cell("const n = input('n', 25, { min: 25, max: 100, step: 75, label: 'Size' })"),
      cell("record('se', 10 / Math.sqrt(n), '.1f')"),
      quiz('= {{se}}'),
    ),
    'lessons/both.md': lesson(frontMatter('languages: [en, de]'), '# Both', quiz('= 1,502 ± 0.5% sq. m')),
    'lessons/sheet.md': lesson(frontMatter('interactive: true', 'solutions: false'), written, coded),
  })
  const open = siteOf(project, newPage)

  test('a number is judged, kept, and counted on the practice page with a ticked exercise', async () => {
    const page = await open('c/paper', { over: 'http' })
    expect(await answer(page, 'five')).toMatch(/number/)
    expect(await answer(page, '5.72')).toMatch(/^Not/)
    expect(await page.locator('main').innerText()).not.toMatch(/Divide|5\.72|linearity/)
    const right = await answer(page, '-5,7')
    expect(await page.locator('.answer').innerText()).toMatch(/[-−]5\.72 ± 0\.05 cm\s+Divide/)
    await page.locator('.tick').getByRole('checkbox').check()
    expect(await violations(page)).toEqual([])

    await page.reload()
    expect(await page.getByLabel('Your answer').inputValue()).toBe('-5,7')
    expect(await statusOf(page.locator('.quiz'))).toBe(right)
    await page.locator('.practice-link').first().click()
    await soon(() => page.locator('.progress label').innerText()).toMatch(/2 of 2/)
    expect(await page.locator('[data-practice]').first().innerText()).toMatch(/Solved\s+Prove it\s+Exercise 1\.1/)
  })

  test('a phone has a button for the minus that its number pad lacks', async () => {
    const phone = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true, colorScheme: 'dark' }
    const page = await open('c/paper', phone)
    await page.getByLabel('Your answer').fill('5.7')
    await page.locator('.sign').tap()
    await button(page, 'Submit answer').tap()
    await page.getByText('Divide by the root.').waitFor()
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
    expect(await violations(page)).toEqual([])
  })

  test('without script, the answer and the solution open, and nothing offers to judge', async () => {
    const page = await open('c/paper', { javaScriptEnabled: false })
    for (const name of ['.answer', '.solution']) await page.locator(`${name} > summary`).click()
    expect(await page.locator('main').innerText()).toMatch(/linearity.*5\.72/s)
    expect(await page.locator('article :is(button, .tick):visible').count()).toBe(0)
  })

  test("the answer follows an input and a reader's Run", async () => {
    const page = await open('moving')
    const right = await answer(page, '2')
    await page.getByRole('slider').first().press('End')
    await soon(() => valueText(page, 'se')).toBe('1.0')
    expect(await statusOf(page.locator('.quiz'))).toBe('')
    expect(await answer(page, '2')).not.toBe(right)
    expect(await answer(page, '1')).toBe(right)
    await runEdited(page.locator('[data-cell="1"]'), "record('se', 70 / Math.sqrt(n), '.1f')")
    expect(await answer(page, '7')).toBe(right)
  })

  test('the answer has the marks of the chosen language, in which a typed one is read', async () => {
    const page = await open('both')
    const shown = () => page.locator('.right-answers').innerText()
    await page.locator('button[value=de]').click()
    await answer(page, '1.502')
    expect(await shown()).toBe('1502 ± 0,5% sq. m')
    await page.locator('button[value=en]').click()
    expect(await shown()).toBe('1,502 ± 0.5% sq. m')
  })

  test('only the pages that have them load their scripts', () => {
    const scriptsOf = (id) => project.page(id).match(/(?:task|number-quiz)\.js/g)
    expect(['c/paper', 'moving', 'c/plain'].map(scriptsOf)).toEqual([
      ['task.js', 'number-quiz.js'],
      ['number-quiz.js'],
      null,
    ])
  })

  test('an attempt is checked while solutions are withheld, and all work outlasts their release', async () => {
    const page = await open('sheet')
    const starter = page.locator('[data-role=starter]')
    expect(await page.locator('.solution').count()).toBe(0)
    await runEdited(starter, 'const n = 2')
    await press(starter, 'Check')
    await page.locator('.tick').getByRole('checkbox').check()
    project.replace('lessons/sheet.md', 'solutions: false', 'solutions: true')
    project.replace('lessons/sheet.md', 'By linearity.', 'By additivity.')
    project.build()
    await page.reload()
    await soon(() => starter.innerText()).toContain('const n = 2')
    expect(await page.locator('.exercise.solved > .solution').count()).toBe(2)
  })
})
