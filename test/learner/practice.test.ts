import fs from 'node:fs'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { practice, quiz } from './lessons.ts'
import { button, edit, press, runEdited, siteOf, soon, valueText, violations } from './support.ts'

const solution = 'list.push(9)\nconst double = (n: number) => n + n\nconsole.log(double(4))'
const starterOf = (page) => page.locator('[data-role=starter]')
const quizOf = (page, index = 0) => page.locator('.quiz').nth(index)

async function answer(quiz, ...choices) {
  for (const choice of choices) await quiz.getByLabel(choice).check()
  return press(quiz, 'Submit answer')
}

describeInBrowser('practice', (newPage) => {
  const project = new Project({
    'lessons/maths/one.md': practice.replace('# Practice', '# Practice\n\nThe list has {{size}} items.'),
    'lessons/maths/two.md': lesson('# Two', quiz),
    'lessons/maths/three.md': '# Three',
    'lessons/poems/ode.md': '# Ode',
    'lessons/moving.md': practice,
    'lessons/guess.md': lesson(
      ':::predict\nWhich way?\n:::',
      cell("console.log('up')", "figure('rise', Plot.lineY([1, 2]), { alt: 'A rise' })"),
      '::figure[rise]',
    ),
  })
  const open = siteOf(project, newPage)

  test('an exercise gives hints in turn, a result for each claim, and changes nothing below', async () => {
    const page = await open('maths/one', { reducedMotion: 'reduce' })
    const starter = starterOf(page)
    const hints = () => page.locator('.hint:visible > summary').allInnerTexts()
    expect(await press(starter, 'Check')).toBe('Not yet: 1 of 3 checks pass.')
    expect(await starter.locator('.checks li').allTextContents()).toEqual([
      'Passed: Zero stays zero',
      'Failed: Two becomes four',
      'Failed: It prints eight',
    ])
    expect(await hints()).toEqual(['Hint 1'])
    await page.getByText('Hint 1').click()
    await soon(hints).toEqual(['Hint 1', 'Hint 2'])

    await edit(starter, 'const triple = 3')
    expect(await press(starter, 'Check')).toBe('Stopped by an error.')
    expect(await starter.locator('.fault').innerText()).toMatch(/Nothing is called double.*being checked/s)

    await edit(starter, solution)
    await page.getByText('Solution', { exact: true }).click()
    await press(page.locator('[data-role=solution]'), 'Run')
    expect(await page.locator('[data-role=solution] .output').innerText()).toBe('8')
    expect(await press(starter, 'Check')).toBe('Every check passes. Well done!')
    expect(await starter.locator('.output').innerText()).toBe('8')
    await press(page.locator('#list'), 'Run')
    expect(await valueText(page, 'size')).toBe('2')
    expect(await violations(page)).toEqual([])

    await page.reload()
    expect(await starter.locator('.code').innerText()).toContain('n + n')
    expect(await hints()).toEqual(['Hint 1', 'Hint 2'])
    expect(await page.getByText('Solved').isVisible()).toBe(true)
  })

  test('a quiz keeps its explanation for the right answer, which may be several choices', async () => {
    const page = await open('maths/one')
    expect(await answer(quizOf(page))).toBe('Choose an answer first.')
    expect(await answer(quizOf(page), 'Three')).toBe('Not quite.')
    expect(await page.getByText('Two divides it.').isVisible()).toBe(false)
    expect(await answer(quizOf(page), 'Four')).toBe('That is right.')
    expect(await answer(quizOf(page, 1), 'Two')).toBe('Not quite.')
    expect(await answer(quizOf(page, 1), 'Five')).toBe('That is right.')
    await page.reload()
    expect(await page.getByText('Two divides it.').isVisible()).toBe(true)
  })

  test('a run gives away nothing that a prediction covers', async () => {
    const page = await open('maths/one')
    const covered = page.locator('#length')
    await press(covered, 'Run')
    expect(await covered.locator('.output:visible, .variables:visible').count()).toBe(0)
    await page.getByText('Reveal the output').click()
    expect(await covered.locator('.output').innerText()).toBe('length 2')
    expect(await covered.locator('.variables').isVisible()).toBe(true)
  })

  test('an output and the figure placed just after it share one cover', async () => {
    const page = await open('guess')
    await page.locator('.covered > summary:visible').click()
    await soon(() => page.locator('.output:visible, figure:visible').count()).toBe(2)
  })

  test('progress shows in the navigation and on the practice page, until it is cleared', async () => {
    const page = await open('maths/two', { over: 'http' })
    const go = (id) => page.goto(new URL(`${id}.html`, page.url()).href)
    await answer(quizOf(page), 'Four')
    await button(page, 'Mark as done').click()
    await go('one')
    await answer(quizOf(page), 'Three')
    await go('three')
    expect(await page.locator('nav a:has(.tick)').allInnerTexts()).toEqual(['Two ✓'])
    await go('_practice')
    expect(await page.locator('.progress label').innerText()).toBe('1 of 4 solved')
    expect(await page.locator('.badge').allInnerTexts()).toEqual(['Started', 'Solved'])
    expect(await violations(page)).toEqual([])

    page.on('dialog', (dialog) => dialog.accept())
    const clear = () => Promise.all([page.waitForEvent('load'), button(page, 'Clear my work').click()])
    await go('one')
    await clear()
    expect(await page.locator(':checked').count()).toBe(0)
    await go('_practice')
    expect(await page.locator('.badge').allInnerTexts()).toEqual(['Solved'])
    await clear()
    expect(await page.evaluate(() => localStorage.length)).toBe(0)
  })

  test('a lesson that is only read can be marked as done, if others of its course can', async () => {
    const page = await open('maths/three')
    await button(page, 'Mark as done').click()
    await page.reload()
    expect(await page.locator('nav a:has(.tick)').allInnerTexts()).toEqual(['Three ✓'])
    expect(await button(page, 'Mark as done').getAttribute('aria-pressed')).toBe('true')
    for (const id of ['maths/index', 'poems/ode']) expect(await button(await open(id), 'Mark as done').count()).toBe(0)
  })

  test("work survives an author's edits elsewhere, and never meets another question", async () => {
    const page = await open('moving')
    await edit(page.locator('#list'), 'const list = [7]')
    await answer(quizOf(page), 'Four')
    await answer(quizOf(page, 1), 'Two')
    await page.getByLabel('Your prediction').fill('Two, surely')
    project.replace('lessons/moving.md', '# Practice', lesson('# Moved', cell('1'), quiz.replace('even', 'square')))
    project.replace('lessons/moving.md', 'Which are prime?', 'Which are small?')
    project.build()
    await page.reload()
    expect(await page.locator('#list .code').innerText()).toContain('[7]')
    const chosen = await page
      .locator('.quiz')
      .evaluateAll((all) => all.map((one) => one.querySelectorAll(':checked').length))
    expect(chosen).toEqual([0, 1, 0])
    expect(await page.getByLabel('Your prediction').inputValue()).toBe('Two, surely')

    project.replace('lessons/moving.md', 'list.length', 'list.length + 1')
    project.build()
    expect(await press(page.locator('#list'), 'Run')).toMatch(/reload the page/)
    await page.reload()
    expect(await page.getByLabel('Your prediction').inputValue()).toBe('')
  })

  // These keys and values are what the first release stored. They must open for ever.
  test('work in format 1 opens, keeps fields that it does not know, and stays with its own site', async () => {
    const page = await open('maths/one', { over: 'http' })
    const saved = {
      '/a/b/:work:1:maths%2Fone#done': '{"done":true,"later":1}',
      '/a/b/:work:1:maths%2Fone#cell-DP5DOM4V': '{"code":"const list = [7]"}',
      '/a/b/:work:1:maths%2Fone#quiz-6c3934ef': '{"chosen":[1],"submitted":true,"solved":true}',
      '/a/b/:work:1:maths%2Fone#predict-296f59a7': '{"note":"Two","revealed":true}',
      '/a/b/:work:1:maths%2Fone#exercise-ce72b853': '{"hints":1,"solved":true}',
      '/a/b/:work:1:maths%2Fthree#done': '{"done',
      '/a/:work:1:maths%2Ftwo#done': '{"done":true}',
    }
    await page.evaluate((saved) => {
      for (const [key, value] of Object.entries(saved)) localStorage.setItem(`showwork:${key}`, value)
    }, saved)
    await page.reload()
    expect(await page.locator('nav a:has(.tick)').allInnerTexts()).toEqual(['Practice ✓'])
    expect(await page.locator('#list .code').innerText()).toContain('[7]')
    expect(await page.getByLabel('Four').isChecked()).toBe(true)
    expect(await page.getByLabel('Your prediction').inputValue()).toBe('Two')
    expect(await page.locator('.covered[open], .exercise.solved, .hint:visible').count()).toBe(4)
    await button(page, 'Mark as done').click()
    const done = await page.evaluate(() => localStorage['showwork:/a/b/:work:1:maths%2Fone#done'])
    expect(done).toBe('{"done":false,"later":1}')
  })

  test('with storage blocked all of it works, and the page says that nothing is saved', async () => {
    const block = () =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Blocked', 'SecurityError')
        },
      })
    const page = await open('maths/one', { prepare: (page) => page.addInitScript(block) })
    await edit(starterOf(page), solution)
    expect(await press(starterOf(page), 'Check')).toMatch(/^Every check passes/)
    expect(await answer(quizOf(page), 'Four')).toBe('That is right.')
    await button(page, 'Mark as done').click()
    expect(await page.locator('nav .tick').count()).toBe(1)
    expect(await page.locator('.my-work .status').innerText()).toMatch(/cannot save your work/)
  })

  test('without script there are no buttons, and every answer still opens', async () => {
    const page = await open('maths/one', { javaScriptEnabled: false })
    expect(await page.locator('article button').count()).toBe(0)
    for (const summary of await page.locator('article summary').all()) await summary.click()
    expect(await page.locator('article').innerText()).toMatch(/Multiply.*2 \* n.*Two divides it.*length 2/s)
  })

  test("the notebook has the reader's edits with their results, predictions and answers", async () => {
    const page = await open('maths/one')
    async function download() {
      const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download my notebook').click()])
      expect(file.suggestedFilename()).toBe('one.ipynb')
      return fs.readFileSync(await file.path(), 'utf8')
    }
    expect(await download()).toContain('length 2')
    await runEdited(starterOf(page), solution)
    await edit(page.locator('#list'), 'const list = [1, 2, 3]')
    await page.getByLabel('Your prediction').fill('Three, now')
    await answer(quizOf(page), 'Four')
    const notebook = await download()
    for (const text of ['[1, 2, 3]', 'n + n', 'length 3', 'The list has 3 items', 'Three, now', '☑ Four']) {
      expect(notebook).toContain(text)
    }
    project.write('mine.ipynb', notebook)
    project.succeeds(['import', 'mine.ipynb'])
    expect(project.read('lessons/mine.md')).toContain('const list = [1, 2, 3]')
    project.remove('lessons/mine.md')
  })
})
