import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { Project, repository } from '../support/project.ts'
import { practice, tea } from './lessons.ts'
import { button, edit, press, runEdited, settled, siteOf, soon, valueText, violations } from './support.ts'

const sample = path.join(repository, 'test/fixtures/saved-work')
const solution = 'const double = (n: number) => n + n\nconsole.log(double(4))'
const starterOf = (page) => page.locator('[data-role=starter]')
const codeOf = (cell) => cell.locator('.code code').textContent()
const noteOf = (page) => page.locator('.predict textarea')
const stored = (page) => page.evaluate(() => JSON.stringify(localStorage))

async function secondTab(page) {
  const other = await page.context().newPage()
  await other.goto(page.url())
  return other
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download my notebook').click()])
  const { cells } = JSON.parse(fs.readFileSync(await file.path(), 'utf8'))
  const outputs = cells.flatMap((cell) => cell.outputs ?? []).map((output) => output.text ?? output.traceback ?? '')
  const prose = cells.flatMap((cell) => (cell.cell_type === 'markdown' ? cell.source : []))
  return {
    word: await page.locator('.my-work:not(:has([aria-busy])) .status').innerText(),
    prose: prose.join('\n'),
    outputs: outputs.join(''),
  }
}

describeInBrowser("a learner's work", (newPage) => {
  const project = new Project({
    'lessons/tea.md': tea,
    'lessons/patient.md': tea.replace('timeout: 2', 'timeout: 600'),
    'lessons/practice.md': practice,
    'lessons/changing.md': practice,
  })
  fs.cpSync(path.join(sample, 'lessons'), project.path('lessons'), { recursive: true })
  const open = siteOf(project, newPage)

  // storage.json is what the first release stored while a browser worked through those lessons. Neither may change.
  test('opens whole as the first release saved it, and opening changes none of it', async () => {
    const page = await open('course/one', { over: 'http' })
    const saved = JSON.parse(fs.readFileSync(path.join(sample, 'storage.json'), 'utf8'))
    await page.evaluate((saved) => void Object.assign(localStorage, saved), saved)
    await page.reload()
    expect(await page.locator('.cell .code code').allTextContents()).toEqual([
      'const list = [1, 2, "तीन"]\n// mine',
      "console.log('twin')",
      "console.log('second twin')",
      'const double = (n: number) => n + n',
      'const double = (n: number) => 2 * n',
      "record('size', list.length)",
    ])
    expect(await page.locator('.exercise.solved .hint:visible').count()).toBe(2)
    expect(await page.locator('.quiz label:has(:checked)').allInnerTexts()).toEqual(['Two', 'Five'])
    expect(await settled(page.locator('.quiz'))).toBe('That is right.')
    expect(await noteOf(page).inputValue()).toBe('Three,\nI think')
    expect(await page.locator('.covered[open], html[data-theme=dark][data-language=en], .earlier').count()).toBe(2)
    expect(await button(page, 'Mark as done').getAttribute('aria-pressed')).toBe('true')
    await press(page.locator('#list'), 'Run')
    expect(await valueText(page, 'size')).toBe('3')
    await page.goto(new URL('दो.html', page.url()).href)
    expect(await settled(page.locator('.quiz'))).toBe('Not quite.')
    await page.goto(new URL('_practice.html', page.url()).href)
    expect(await page.locator('.badge').allInnerTexts()).toEqual(['Solved', 'Solved', 'Started'])
    expect(JSON.parse(await stored(page))).toEqual(saved)
  })

  test.each(['light', 'dark'])(
    'an edit over results that are not its own says so, in %s and in print',
    async (colorScheme) => {
      const page = await open('tea', { colorScheme })
      const order = page.locator('#order')
      await runEdited(order, "const cups = record('cups', 8)")
      expect(await page.locator('.unrun').count()).toBe(0)
      await page.reload()
      expect(await violations(page)).toEqual([])
      await page.emulateMedia({ media: 'print' })
      expect(await order.locator('.unrun').innerText()).toMatch(/^The results on this page are not from this code/)
      await page.emulateMedia({ media: 'screen' })
      expect(await press(order, 'Run it')).toBe('Ran. What changed is marked.')
      expect([await valueText(page, 'litres'), await page.locator('.unrun').count()]).toEqual(['2.00', 0])
    },
  )

  test('an edit that was typed and not run is marked on paper', async () => {
    const page = await open('tea')
    await edit(page.locator('#order'), 'const cups = 8')
    expect(await page.locator('.unrun').count()).toBe(0)
    await page.pdf()
    expect(await page.locator('#order .unrun').count()).toBe(1)
  })

  test("a saved edit is shown in the reader's language, without the engine or the lesson's data", async () => {
    const page = await open('tea', { over: 'http' })
    await edit(page.locator('#order'), 'const cups = 8')
    await page.locator('[data-action=language][value=hi]').click()
    const fetched = []
    page.on('request', (request) => fetched.push(request.url()))
    await page.reload()
    expect(await page.locator('.edited, .unrun button').allInnerTexts()).toEqual(['आपका बदलाव', 'इसे चलाएँ'])
    expect(fetched.join()).not.toMatch(/engine\.js|editor\.js|live\.js|notebook\.js|\.run\.js/)
  })

  test('an edit that cannot be shown for want of a connection is kept, and runs once there is one', async () => {
    const page = await open('tea', { over: 'http' })
    const order = page.locator('#order')
    await edit(order, "const cups = record('cups', 8)")
    await page.route('**/saved.js*', (route) => route.abort())
    await page.reload()
    expect(await settled(order)).toMatch(/^Loading failed/)
    await page.unrouteAll()
    await press(order, 'Run')
    expect([await codeOf(order), await valueText(page, 'litres')]).toEqual(["const cups = record('cups', 8)", '2.00'])
  })

  test('Reset can be undone after a reload, by the button or in the editor', async () => {
    const page = await open('practice')
    const starter = starterOf(page)
    await edit(starter, solution)
    for (const undo of [
      () => press(starter, 'Undo'),
      () => press(starter, 'Edit').then(() => page.keyboard.press('ControlOrMeta+z')),
    ]) {
      await page.reload()
      await press(starter, 'Reset')
      await press(starter, 'Reset')
      await page.reload()
      expect(await codeOf(starter)).toBe('const double = (n: number) => n')
      await undo()
      expect([await codeOf(starter), await button(starter, 'Undo').count()]).toEqual([solution, 0])
    }
  })

  test('each tab follows what the other does, and typing goes on from there', async () => {
    const older = await open('practice', { over: 'http' })
    await runEdited(older.locator('#list'), 'const list = [1, 2, 3]')
    await edit(starterOf(older), 'const double = 0')
    const newer = await secondTab(older)
    await edit(starterOf(newer), solution)
    await press(starterOf(newer), 'Check')
    await press(newer.locator('#list'), 'Reset')
    await newer.getByLabel('Four').check()
    await press(newer.locator('.quiz').first(), 'Submit answer')
    await noteOf(newer).fill('Two')
    await button(newer, 'Mark as done').click()

    await older.locator('.finish[aria-pressed=true]').waitFor()
    expect(await older.locator('.exercise.solved, .answer[open], #list .unrun').count()).toBe(3)
    expect(await noteOf(older).inputValue()).toBe('Two')
    await starterOf(older).getByRole('textbox').press('ControlOrMeta+End')
    await older.keyboard.type(' // more')
    await soon(() => codeOf(starterOf(newer))).toBe(`${solution} // more`)

    newer.on('dialog', (dialog) => dialog.accept())
    await button(newer, 'Clear my work').click()
    await soon(() => older.locator(':checked, .solved, .answer[open], .tick, .edited:visible').count()).toBe(0)
    expect([await noteOf(older).inputValue(), await stored(older)]).toEqual(['', '{}'])
  })

  test('a tab that missed a change shows it, and does not write over it', async () => {
    const deafen = () => {
      for (const type of ['storage', 'focus']) addEventListener(type, (event) => event.stopImmediatePropagation())
    }
    const older = await open('practice', { over: 'http', prepare: (page) => page.addInitScript(deafen) })
    await press(starterOf(older), 'Edit')
    const newer = await secondTab(older)
    await edit(starterOf(newer), solution)
    await noteOf(newer).fill('Two')
    await soon(() => stored(older)).toContain('Two')
    await starterOf(older).getByRole('textbox').press('x')
    await noteOf(older).press('x')
    expect(await starterOf(older).getByRole('textbox').innerText()).toBe(solution)
    expect([await noteOf(older).inputValue(), await noteOf(newer).inputValue()]).toEqual(['Two', 'Two'])
  })

  test('what was typed for a cell or question that the author then changes can still be read', async () => {
    const page = await open('changing')
    await edit(starterOf(page), '<b>my attempt</b>')
    await edit(page.locator('#list'), 'const list = [7]')
    await noteOf(page).fill('My guess')
    project.replace('lessons/changing.md', 'Zero stays', 'Nought stays')
    project.replace('lessons/changing.md', 'How long', 'How big')
    project.build()
    await page.reload()
    await page.getByText('an earlier version of this lesson').click()
    expect(await page.locator('.earlier pre').allInnerTexts()).toEqual(['<b>my attempt</b>', 'My guess'])
    expect(await violations(page)).toEqual([])

    const other = await secondTab(page)
    other.on('dialog', (dialog) => dialog.accept())
    await button(other, 'Clear my work').click()
    await soon(() => page.locator('.earlier').count()).toBe(0)
  })

  test('full storage is mentioned in sight and before leaving, and the work is saved once there is room', async () => {
    const page = await open('practice', { over: 'http', viewport: { width: 360, height: 500 } })
    await page.evaluate(() => {
      localStorage.filler = ''
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.filler += 'x'.repeat(size)
        } catch {}
      }
    })
    await edit(page.locator('#list'), 'const list = [7]')
    const { y } = await page.getByText('cannot save your work').boundingBox()
    expect(y > 0 && y < 500).toBe(true)
    await download(page)
    expect(await page.getByText('cannot save your work').count()).toBe(1)
    const asked = page.waitForEvent('dialog')
    await page.evaluate(() => void setTimeout(() => location.reload()))
    await (await asked).dismiss()

    await page.evaluate(() => localStorage.removeItem('filler'))
    await page.getByLabel('Four').check()
    expect(await page.getByText('cannot save your work').count()).toBe(0)
    await page.reload()
    expect(await codeOf(page.locator('#list'))).toBe('const list = [7]')
  })

  test.each([
    ['an error', "console.log('so far')\ncupz", /so far\nReferenceError: cupz is not defined/],
    ['a slip of syntax', 'const cups = (', /^Syntax error/],
  ])('the notebook of an edit with %s is whole, and says what is published', async (_, code, outputs) => {
    const page = await open('tea')
    await edit(page.locator('#order'), code)
    const notebook = await download(page)
    expect(notebook.word).toMatch(/^Downloaded. Your code stopped with an error/)
    expect(notebook.prose).toMatch(/did not produce are the published ones.*Tea for 4.*We pour 4 cups/s)
    expect(notebook.prose).not.toContain('{{')
    expect(notebook.outputs).toMatch(outputs)
    expect(notebook.outputs).toMatch(/It is the published result.\)\nthe end/)
    expect(notebook.outputs).not.toContain('hidden')
  })

  test("the notebook of an endless loop does not wait for the lesson's timeout", async () => {
    const page = await open('patient', { prepare: (page) => page.clock.install() })
    await edit(page.locator('#last'), "console.log('going in')\nwhile (true) {}")
    const downloading = download(page)
    await page.locator('#last .output', { hasText: 'going in' }).waitFor()
    await page.clock.fastForward(10_000)
    const notebook = await downloading
    expect(notebook.word).toMatch(/^Downloaded. Your code did not finish/)
    expect(notebook.prose).toMatch(/stopped before it finished.*We pour 4 cups/s)
    expect(notebook.outputs).toMatch(/cups: 4.*going in/s)
  })
})
