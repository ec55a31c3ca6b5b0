import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell, fence } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import {
  button,
  edit,
  interactive,
  press,
  runEdited,
  siteOf,
  soon,
  statusOf,
  valueText,
  violations,
} from './support.ts'

const exercise = [
  '::::exercise[Add them up]',
  fence('ts starter', 'const total = 0'),
  fence('ts solution', 'const total = sum(prices)'),
  fence(
    'ts check',
    "claim('It is a number', typeof total === 'number')",
    "claim('It is the sum', total === sum(prices))",
    "claim('It is not more than 12', total <= 12)",
  ),
  ':::hint\nUse `sum`.\n:::',
  '::::',
]
const sum = cell('//| label: sum', 'function sum(list: number[]) {', '  return list.reduce((a, b) => a + b, 0)', '}')
const shop = interactive('# Shop', cell('//| label: prices', 'const prices = [3, 4, 5]'), sum, ...exercise)
const set = interactive(
  '# Set {{price}} and {{below}}',
  cell("const prices = [3, 4, input('price', 5, { min: 1, max: 9, step: 1, label: 'Price' })]"),
  sum,
  ...exercise,
  cell("input('below', 1, { min: 1, max: 9, step: 1, label: 'Below' })"),
)
const right = 'const total = sum(prices)'

const guess = interactive(
  '# Guess',
  cell('//| label: side', "const side = record('side', 3)"),
  ':::predict\nWhat is the area?\n:::',
  cell(
    '//| label: area',
    'const area = side * side',
    "console.log('area', area)",
    "claim('It is odd', area % 2 === 1)",
  ),
  cell('// hide', "record('area', area)", "claim('It is small', area < 10)"),
  'A side of {{side}} gives {{area}}.',
)

const filler = Array.from(
  { length: 12 },
  (_, n) => `Line ${n} is about {{n}}, and is long enough to need a second line.`,
)
const claims = ['one', 'two', 'three', 'four'].map((name) => `claim('Claim ${name} holds', n < 5)`)
const counting = (n) => [`const n = record('n', ${n}), a = 1, b = 2, c = 3, d = 4`, ...claims].join('\n')
const busy = interactive(
  '# Busy',
  ...filler,
  cell('//| label: count', counting(1)),
  cell('// hide', "figure('bars', Plot.barY([n, 2]), { alt: 'Bars' })", "claim('It is tiny', n !== 7)"),
  '::figure[bars]',
  ...filler,
  cell('//| label: last', "claim('It is small', n !== 7)"),
)

const mixed = interactive(
  'Both {{a}} and {{b}} count.',
  cell('//| label: first', "record('a', 1)"),
  cell("record('b', 2)"),
)

const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion: 'reduce' }
const starterOf = (page) => page.locator('[data-role=starter]')
const isSolved = (page) => page.locator('.exercise.solved').isVisible()

describeInBrowser('what a run reports', (newPage) => {
  const lessons = {
    'lessons/c/shop.md': shop,
    'lessons/guess.md': guess,
    'lessons/busy.md': busy,
    'lessons/mixed.md': mixed,
    'lessons/set.md': set,
  }
  const open = siteOf(new Project(lessons), newPage)

  test('a right answer that fails for an edit above is told so, with a way on', async () => {
    const page = await open('c/shop', { reducedMotion: 'reduce' })
    const starter = starterOf(page)
    await runEdited(page.locator('#prices'), 'const prices = [30, 4]')
    expect(await press(starter, 'Check')).toBe('Not yet: 2 of 3 checks pass.')
    expect(await starter.locator('.reason').count()).toBe(0)

    await edit(starter, right)
    expect(await press(starter, 'Check')).toBe('Your answer is right for the lesson as published.')
    expect(await starter.locator('.reason').innerText()).toMatch(/^Your edit to a cell above changed the outcome/)
    expect([await isSolved(page), await violations(page)]).toEqual([true, []])
    await button(starter, 'Go to your edit').click()
    expect(await page.locator(':focus').getAttribute('id')).toBe('prices')
    await button(starter, 'Reset and check again').click()
    await soon(() => statusOf(starter)).toBe('Every check passes. Well done!')
    expect(await page.locator('.reason, .fails').count()).toBe(0)
    expect(await button(page.locator('#prices'), 'Undo').isVisible()).toBe(true)
  })

  test('a wrong answer that passes for an edit above is not solved', async () => {
    const page = await open('c/shop')
    await edit(page.locator('#prices'), 'const prices = []')
    expect(await press(starterOf(page), 'Check')).toBe('Not yet: it passes only with your changes above.')
    expect(await isSolved(page)).toBe(false)
    expect(await page.locator('.reason').innerText()).toContain('move that code into this cell')
  })

  test('there is one current message, and no praise over code that has changed since', async () => {
    const page = await open('c/shop')
    const [starter, prices] = [starterOf(page), page.locator('#prices')]
    await edit(starter, right)
    await edit(prices, 'const prices = nope')
    for (let times = 0; times < 3; times++) await press(starter, 'Check')
    expect(await page.locator('.fault, .reason').allInnerTexts()).toEqual([
      expect.stringMatching(/^Your edit to a cell above/),
      expect.stringMatching(/nope is not defined.*Line 1 of another cell/s),
    ])
    await edit(prices, 'const prices = [1]')
    expect(await press(starter, 'Check')).toBe('Every check passes. Well done!')
    expect(await page.locator('.fault, .reason').count()).toBe(0)

    for (const [changed, code] of [
      [starter, right],
      [prices, 'const prices = [1]'],
    ]) {
      await edit(changed, '0')
      expect(await statusOf(starter)).toBe('Something has changed since this ran.')
      expect(await page.locator('.holds:visible').count()).toBe(0)
      await edit(changed, code)
      expect(await statusOf(starter)).toBe('Every check passes. Well done!')
    }
  })

  test('a check whose code is changed while it runs gives no praise', async () => {
    const page = await open('c/shop', { over: 'http' })
    const starter = starterOf(page)
    const held = new Promise((resolve) => page.route('**/engine.js*', resolve))
    await edit(starter, right)
    await button(starter, 'Check').click()
    await soon(() => statusOf(starter)).toBe('Running…')
    await starter.getByRole('textbox').press('x')
    await (await held).continue()
    await soon(() => statusOf(starter)).toBe('Something has changed since this ran.')
  })

  test("an error in a function shows the learner's own line too", async () => {
    const starter = starterOf(await open('c/shop'))
    await runEdited(starter, 'const a = 1\nconst total = sum(5)')
    expect(await starter.locator('.where').allInnerTexts()).toEqual([
      'Line 2 of another cell return list.reduce((a, b) => a + b, 0)',
      'Called from Line 2 const total = sum(5)',
    ])
  })

  test.each([
    ['a hint', (page) => page.locator('.hint > summary').click()],
    ['a failed Check', (page) => press(starterOf(page), 'Check')],
  ])('%s starts an exercise', async (_, act) => {
    const page = await open('c/shop', { over: 'http' })
    await act(page)
    await soon(() => page.evaluate(() => localStorage.length)).toBe(1)
    await page.goto(new URL('_practice.html', page.url()).href)
    expect(await page.locator('.badge').allInnerTexts()).toEqual(['Started'])
  })

  test('a saved edit keeps its colours, and stays text', async () => {
    const page = await open('c/shop')
    await edit(starterOf(page), "const total = '<b>'")
    await page.reload()
    await soon(() => starterOf(page).locator('code :is(.kw, .str)').allInnerTexts()).toEqual(['const', "'<b>'"])
  })

  test('blocked storage is mentioned where the reader types', async () => {
    const block = () => Object.defineProperty(window, 'localStorage', { get: () => window.missing.storage })
    const page = await open('guess', { prepare: (page) => page.addInitScript(block) })
    await edit(page.locator('#side'), '1')
    expect(await page.locator('#side .unsaved').innerText()).toBe('This browser cannot save your work.')
    await page.getByLabel('Your prediction').fill('Nine')
    expect([await page.locator('.predict .unsaved').count(), await page.locator('.unsaved').count()]).toEqual([1, 1])
    expect(await violations(page)).toEqual([])
  })

  test.each(['side', 'area'])('Run in `%s` gives away nothing under a prediction, until it is revealed', async (id) => {
    const page = await open('guess')
    const pressed = page.locator(`#${id}`)
    const text = () => page.locator('main').innerText()
    await edit(page.locator('#side'), "const side = record('side', 14)")
    const status = await press(pressed, 'Run')
    if (id === 'area') expect(status).toBe('Ran. Make your prediction first, then open the result below.')
    expect(await text()).not.toMatch(/196|No longer true/)
    expect(await page.locator('.withheld').innerText()).toBe('9')
    const count = await page.locator('.change-bar .count').innerText()

    await page.getByText('Reveal the output').click()
    await soon(text).toMatch(/area 196.*A side of 14 gives 196/s)
    await soon(() => pressed.locator('.claim').textContent()).toContain('It is small')
    expect(await statusOf(pressed)).toBe('Ran. What changed is marked.')
    expect(await page.locator('.change-bar .count').innerText()).not.toBe(count)
  })

  test('on a phone the result of a run is on the screen, above folded findings', async () => {
    const page = await open('busy', phone)
    const count = page.locator('#count')
    await runEdited(count, counting(9))
    const [run, figure] = [await button(count, 'Run').boundingBox(), await page.locator('#fig-bars').boundingBox()]
    expect(run.y).toBeGreaterThan(0)
    expect(figure.y + figure.height).toBeLessThan(phone.viewport.height)
    expect(await count.locator('.findings > details:not([open]) > summary').allInnerTexts()).toEqual(
      ['No longer true: Claim one holds … and 3 more', 'Changed sentences: 12'].concat(
        expect.stringMatching(/^Variables n = 9/),
      ),
    )
    expect(await violations(page)).toEqual([])

    await count.getByText('Changed sentences').click()
    await press(count, 'Run')
    expect(await count.locator('.sentences[open]').count()).toBe(1)
  })

  test('a false claim is quoted under a cell that may have broken it, and under no later one', async () => {
    const page = await open('busy')
    const [count, last] = [page.locator('#count'), page.locator('#last')]
    await runEdited(count, 'const n = record("n", 7)')
    expect(await count.locator('.claim').textContent()).toMatch(/It is tiny.*It is small/)
    expect(await last.locator('.claim').innerText()).toBe('No longer true: It is small')
    await press(last, 'Run')
    expect(await page.locator('.claim.broken').allInnerTexts()).toEqual([
      'No longer true: It is tiny',
      'No longer true: It is small',
    ])
  })

  test('a right answer that fails at a setting is told so, and a setting withdraws the praise', async () => {
    const page = await open('set')
    const starter = starterOf(page)
    const slide = (name) => page.getByRole('slider', { name }).last().press('ArrowRight')
    await edit(starter, right)
    await press(starter, 'Check')
    await slide('Below')
    await soon(() => valueText(page, 'below')).toBe('2')
    expect(await statusOf(starter)).toBe('Every check passes. Well done!')
    await slide('Price')
    await soon(() => statusOf(starter)).toBe('Something has changed since this ran.')
    expect(await press(starter, 'Check')).toBe('Your answer is right for the lesson as published.')
    expect(await starter.locator('.reason').innerText()).toMatch(/^Your settings or seed changed the outcome/)
    await button(starter, 'Reset and check again').click()
    await soon(() => statusOf(starter)).toBe('Every check passes. Well done!')
    expect(await valueText(page, 'price')).toBe('5')
  })

  test('a quote marks a published number that stands among new ones', async () => {
    const page = await open('mixed')
    await runEdited(page.locator('#first'), "record('a', 5)\nnope")
    expect(await page.locator('.sentences li').allTextContents()).toEqual(['Both 5 and 2 (published) count.'])
  })
})
