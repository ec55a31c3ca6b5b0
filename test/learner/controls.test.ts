import { expect, test } from 'vitest'
import { deferred } from '../../build/learner/live/state/deferred.ts'
import { describeInBrowser } from '../support/browser.ts'
import { Project } from '../support/project.ts'
import { controlLessons, diceCode } from './control-lessons.ts'
import { button, runEdited, siteOf, soon, valueText, violations } from './support.ts'

const project = new Project(controlLessons)
const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true }
const slider = (page, name) => page.locator('.controls').getByRole('slider', { name })
const field = (page, name) => page.getByRole('spinbutton', { name })
const handle = (page) => page.locator('p > .handle').first()
const shows = (page, key, text) => soon(() => valueText(page, key)).toBe(text)
const query = (page) => soon(() => new URL(page.url()).search)
const visit = (page, search) => page.goto(page.url().replace(/[?#].*|$/, search))
const resetButton = (page) => page.getByRole('button', { name: 'Reset' })
const saved = (page) => page.evaluate(() => Object.entries(localStorage).find(([key]) => key.endsWith('#inputs'))?.[1])
const boxes = (page) =>
  page.$$eval('article :is(p, .value, .input, figure)', (all) =>
    all.map((each) => each.getBoundingClientRect().toJSON()),
  )

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox()
  return [x + width / 2, y + height / 2]
}

function requestsOf(page) {
  const names = []
  page.on('request', (request) => names.push(new URL(request.url()).pathname.split('/').at(-1)))
  return names
}

describeInBrowser('controls', (newPage) => {
  const open = siteOf(project, newPage)

  test('of each kind set their inputs, and Reset brings back the defaults', async () => {
    const page = await open('dice')
    expect(await resetButton(page).count()).toBe(0)
    await slider(page, 'Dice').press('End')
    await page.getByRole('radio', { name: 'loaded' }).check()
    await page.getByRole('combobox', { name: 'Sides' }).selectOption('20')
    await page.getByRole('textbox').fill('<b>&')
    await shows(page, 'all', '10 1 loaded 20 false <b>&')
    await query(page).toBe('?n=10&kind=loaded&sides=20&name=%3Cb%3E%26')
    expect(await violations(page)).toEqual([])
    await resetButton(page).click()
    await shows(page, 'all', '3 1 fair 6 false Asha')
    const values = await page.$$eval('.controls :is(input, select)', (all) =>
      all.map((each) => each.checked || each.value),
    )
    expect(values).toEqual(['3', '3', '1', '1', true, 'loaded', '6', 'on', 'Asha'])
    expect([new URL(page.url()).search, await saved(page)]).toEqual(['', '{}'])
  })

  test('keep all views of an input in step before anything has run, and lose no early gesture', async () => {
    let release = null
    const gate = new Promise((resolve) => (release = resolve))
    const prepare = async (page) => {
      await page.route('**/inputs.js*', (route) => gate.then(() => route.continue()))
      await page.route('**/live.js*', () => {})
    }
    const page = await open('interest', { over: 'http', prepare })
    const [x, y] = await middleOf(handle(page))
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x + 60, y + 80, { steps: 3 })
    await page.mouse.up()
    await page.keyboard.press('ArrowRight')
    release()
    await soon(() => page.locator('[data-key=rate]').allTextContents()).toEqual([
      ...['12%', '12%', '0.12', '12%'],
      ...['12%', '0.120'],
    ])
    expect(await handle(page).getAttribute('aria-valuenow')).toBe('0.12')
    expect(await slider(page, 'Interest').getAttribute('aria-valuetext')).toBe('12%')
    expect(await field(page, 'Interest').inputValue()).toBe('12%')
    expect(await page.evaluate(() => [scrollY, `${getSelection()}`])).toEqual([0, ''])
    for (const [key, text] of Object.entries({ PageUp: '14%', ArrowDown: '13%', Home: '1%', End: '20%' })) {
      await page.keyboard.press(key)
      expect(await handle(page).textContent()).toBe(text)
    }
  })

  test('take early keys and early entries in their order', async () => {
    const { promise, resolve } = deferred()
    const prepare = (page) => page.route('**/inputs.js*', (route) => promise.then(() => route.continue()))
    const page = await open('interest', { over: 'http', prepare })
    await slider(page, 'Interest').fill('0.1')
    await slider(page, 'Interest').press('ArrowRight')
    await slider(page, 'Savings').press('End')
    await field(page, 'Savings').fill('500')
    await field(page, 'Savings').press('Enter')
    resolve()
    await query(page).toBe('?rate=0.11&start=500')
  })

  test('make a number a slider in prose, captions and tables, and draggable in a formula', async () => {
    const page = await open('interest')
    const kinds = await page.$$eval('[data-key=rate]', (all) => all.map((each) => [each.role, each.matches('.handle')]))
    const [still, full] = [
      [null, false],
      ['slider', true],
    ]
    expect(kinds).toEqual([still, full, [null, true], still, full, full])
    const [x, y] = await middleOf(page.locator('math .handle'))
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x + 30, y)
    await page.mouse.up()
    await shows(page, 'years', '8.0')
    expect(new URL(page.url()).hash).toBe('')
    await page.locator('figcaption .handle').focus()
    for (const [key, years] of Object.entries({ End: '3.8', PageDown: '4.2' })) {
      await page.keyboard.press(key)
      await shows(page, 'years', years)
    }
    expect(await violations(page)).toEqual([])
  })

  test('follow a finger across, leave it to scroll down, and stay beside their figure', async () => {
    const page = await open('interest', phone)
    const session = await page.context().newCDPSession(page)
    async function stroke(right, down) {
      const [x, y] = await middleOf(handle(page))
      const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints })
      await touch('touchStart', { x, y })
      for (let part = 1; part <= 6; part++)
        await touch('touchMove', { x: x + (right * part) / 6, y: y + (down * part) / 6 })
      await touch('touchEnd')
    }
    await stroke(74, 6)
    await shows(page, 'years', '6.1')
    await stroke(12, -90)
    await soon(() => page.evaluate(() => scrollY)).toBeGreaterThan(0)
    expect(await handle(page).textContent()).toBe('12%')

    const top = async (selector) => (await page.locator(selector).first().boundingBox()).y
    await page.locator('figure').evaluate((figure) => scrollBy(0, figure.getBoundingClientRect().top - 100))
    expect(await top('.controls')).toBe(60)
    await page
      .locator('h2')
      .first()
      .evaluate((heading) => heading.scrollIntoView())
    expect(await top('.controls')).toBeLessThan(0)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
  })

  test('take an exact value as it is formatted, and say what is allowed', async () => {
    const page = await open('interest')
    const enter = async (name, text) => {
      await field(page, name).fill(text)
      await field(page, name).press('Enter')
    }
    await enter('Interest', '12,5 %')
    await shows(page, 'years', '5.9')
    await enter('Savings', '20,000')
    const note = page.locator('.input').getByRole('alert')
    expect((await note.innerText()).replace(/\p{Cf}/gu, '')).toBe('Enter a number from 0 to 10,000, in steps of 100.')
    expect(await field(page, 'Savings').getAttribute('aria-invalid')).toBe('true')
    expect(await violations(page)).toEqual([])
    await field(page, 'Savings').press('Escape')
    expect([await field(page, 'Savings').inputValue(), await note.count()]).toEqual(['1,000', 0])
    await enter('Savings', 'lots')
    await slider(page, 'Interest').press('ArrowRight')
    await query(page).toBe('?rate=0.13')
    expect([await field(page, 'Savings').inputValue(), await note.count()]).toEqual(['1,000', 0])
  })

  test('take a typed value after a pause, and leave it as it was typed', async () => {
    const page = await open('interest')
    await field(page, 'Interest').fill('12.')
    await shows(page, 'years', '6.1')
    expect(await field(page, 'Interest').inputValue()).toBe('12.')
    expect(await field(page, 'Interest').getAttribute('aria-valuetext')).toBe('12%')
    await field(page, 'Interest').blur()
    expect(await field(page, 'Interest').inputValue()).toBe('12%')
  })

  test('offer Defaults in a group that has moved, for that group alone', async () => {
    const page = await open('groups')
    await slider(page, 'n').press('End')
    await shows(page, 'twice', '18')
    expect(await button(page, 'Defaults').count()).toBe(1)
    await button(page, 'Another seed').click()
    await query(page).toBe('?n=9&seed=1')
    await button(page, 'Defaults').last().click()
    await query(page).toBe('?n=9')
    expect(await button(page, 'Defaults').count()).toBe(1)
  })

  test('rename the link of a value in a formula, and keep a label and a caption whole on a phone', async () => {
    const page = await open('groups', phone)
    const figure = async () => (await page.locator('figure').boundingBox()).height
    const before = await figure()
    await slider(page, 'n').press('End')
    await page.locator('figure.changed').waitFor()
    const ringed = await page.$$eval('.controls *', (all) =>
      all.filter((each) => getComputedStyle(each).outlineStyle === 'solid').map(({ id }) => id),
    )
    expect(ringed).toEqual(['input-n'])
    expect(await page.locator('[data-source]').getAttribute('aria-label')).toBe('18.0')
    const [caption, downloads] = [page.locator('figcaption'), page.locator('.downloads')]
    const { y, height } = await caption.boundingBox()
    expect(await downloads.evaluate((each) => each.getBoundingClientRect().top)).toBeGreaterThan(y + height)
    expect(await figure()).toBe(before)
  })

  test('offer Reset while a first run does not end', async () => {
    const page = await open('groups')
    await visit(page, '?n=0')
    await soon(() => page.locator('p > [data-key=twice]').evaluate((each) => getComputedStyle(each).opacity)).toBe(
      '0.65',
    )
    await resetButton(page).click()
    await soon(() => page.locator('.working, .notice').count()).toBe(0)
    expect([await valueText(page, 'n'), await valueText(page, 'twice')]).toEqual(['3', '6'])
  })

  test('follow a range that depends on another input, and inputs that come and go', async () => {
    const page = await open('dice')
    await slider(page, 'Dice').press('End')
    await soon(() => slider(page, 'Kept').getAttribute('max')).toBe('10')
    await slider(page, 'Kept').press('End')
    await slider(page, 'Dice').press('Home')
    await shows(page, 'all', '1 1 fair 6 false Asha')
    await soon(() => field(page, 'Kept').inputValue()).toBe('1')
    await slider(page, 'Dice').press('End')
    await shows(page, 'all', '10 10 fair 6 false Asha')

    await page.getByRole('switch', { name: 'Shout' }).check()
    await slider(page, 'Volume').press('End')
    await shows(page, 'all', '10 10 fair 6 true 11')
    expect(await page.locator('.unused > label').allTextContents()).toEqual(['Name'])
    await query(page).toBe('?n=10&kept=10&loud=true&volume=11')

    const other = await open('dice')
    await visit(other, new URL(page.url()).search)
    await shows(other, 'all', '10 10 fair 6 true 11')
    await button(other, 'Published').click()
    expect(await field(other, 'Dice').inputValue()).toBe('3')
    await button(other, 'Yours').click()
    expect(await field(other, 'Kept').inputValue()).toBe('10')
    await other.getByRole('switch').uncheck()
    await slider(other, 'Volume').waitFor({ state: 'detached' })
  })

  test('follow an edit of a default, and appear for an input that an edit adds', async () => {
    const page = await open('dice')
    await runEdited(page.locator('.cell'), diceCode.join('\n').replace("'n', 3", "'n', 4"))
    await soon(() => field(page, 'Dice').inputValue()).toBe('4')

    const plain = await open('plain')
    await runEdited(plain.locator('.cell'), "record('twice', 2 * input('x', 3, { min: 0, max: 9, step: 1 }))")
    await slider(plain, 'x').press('End')
    await shows(plain, 'twice', '18')
    await plain.reload()
    await button(plain, 'Run').click()
    await shows(plain, 'twice', '18')
  })

  test('are saved, followed by another tab, and cleared with the work', async () => {
    const page = await open('dice', { over: 'http' })
    await visit(page, '?from=a%20b#dice')
    const other = await page.context().newPage()
    await other.goto(page.url())
    await slider(page, 'Dice').press('ArrowRight')
    await shows(other, 'all', '4 1 fair 6 false Asha')
    expect(await saved(page)).toBe('{"settings":{"n":4}}')
    expect(page.url()).toMatch(/\?from=a%20b&n=4#dice$/)
    page.on('dialog', (dialog) => dialog.accept())
    await Promise.all([page.waitForEvent('load'), button(page, 'Clear my work').click()])
    await shows(other, 'all', '3 1 fair 6 false Asha')
    expect([page.url(), await saved(page), await field(page, 'Dice').inputValue()]).toEqual([
      other.url(),
      undefined,
      '3',
    ])
    expect(page.url()).toMatch(/\?from=a%20b#dice$/)
  })

  test('write the storage and the address seldom in a drag, and a reload still ends on the last value', async () => {
    const page = await open('interest')
    await slider(page, 'Savings').press('Home')
    await shows(page, 'start', '0')
    const writes = await slider(page, 'Savings').evaluate((range) => {
      let count = 0
      for (const [holder, name] of [
        [Storage.prototype, 'setItem'],
        [History.prototype, 'replaceState'],
      ]) {
        holder[name] = new Proxy(holder[name], { apply: (...call) => ++count && Reflect.apply(...call) })
      }
      for (range.value = 100; range.value < 9000; range.stepUp())
        range.dispatchEvent(new Event('input', { bubbles: true }))
      return count
    })
    expect(writes).toBeLessThanOrEqual(2)
    await slider(page, 'Savings').dispatchEvent('pointerup')
    await page.reload()
    await shows(page, 'start', '8,900')
  })

  test('let a link win over saved settings, which it leaves as they are', async () => {
    const page = await open('dice')
    await visit(page, '?n=3')
    await slider(page, 'Dice').press('End')
    await page.getByRole('radio', { name: 'loaded' }).check()
    await visit(page, '?n=5&sides=7')
    await shows(page, 'all', '5 1 fair 6 false Asha')
    await page.getByRole('combobox').selectOption('8')
    await soon(() => saved(page)).toBe('{"settings":{"n":10,"kind":"loaded","sides":8}}')
    await page.reload()
    await shows(page, 'all', '5 1 fair 8 false Asha')
    await visit(page, '')
    await shows(page, 'all', '10 1 loaded 8 false Asha')
  })

  test('fetch no engine until the reader reaches for one, whatever they cannot take', async () => {
    const page = await open('dice', { over: 'http' })
    const stale = '{"settings":{"gone":1,"n":99,"kind":{},"__proto__":2},"seed":"x"}'
    await page.evaluate((text) => localStorage.setItem('showwork:/a/b/:work:1:dice#inputs', text), stale)
    const requests = requestsOf(page)
    await visit(page, '?n=2.5&kept=&kind=bent&loud=1&sides=0x8&seed=2')
    await page.waitForLoadState('networkidle')
    expect(requests.filter((name) => name.endsWith('.js'))).toEqual(['controls.js', 'inputs.js'])
    await slider(page, 'Dice').hover()
    await soon(() => requests).toContain('engine.js')
    await slider(page, 'Dice').press('ArrowRight')
    await shows(page, 'all', '4 1 fair 6 false Asha')
  })

  test.each(['inputs.js', 'engine.js'])('say so when %s fails to load, and try again', async (name) => {
    const prepare = (page) => page.route(`**/${name}*`, (route) => route.abort())
    const page = await open('dice', { over: 'http', prepare })
    await slider(page, 'Dice').press('ArrowRight')
    await page.locator('#input-n').getByText('Loading failed').waitFor()
    await page.unrouteAll()
    await slider(page, 'Dice').press('ArrowRight')
    await shows(page, 'all', '5 1 fair 6 false Asha')
    expect(await page.getByText('Loading failed').count()).toBe(0)
  })

  test('offer the seeds of check, and the way back', async () => {
    const page = await open('draw')
    const published = await valueText(page, 'drawn')
    await button(page, 'Another seed').click()
    await button(page, 'Another seed').click()
    const [drawn] = project
      .run(['check', 'lessons/draw.md', '--seed', '2'])
      .stdout.match(new RegExp(`(?!${published})0\\.\\d{6}`))
    await shows(page, 'drawn', drawn)
    expect([await field(page, 'Seed').inputValue(), new URL(page.url()).search]).toEqual(['2', '?seed=2'])
    await resetButton(page).click()
    await shows(page, 'drawn', published)

    const hidden = await open('hidden-draw')
    await visit(hidden, '?seed=1')
    await button(hidden, 'Another seed').click()
    await shows(hidden, 'drawn', drawn)

    const named = await open('named-seed')
    await visit(named, '?seed=5')
    await shows(named, 'seed', '5')
    await button(named, 'Another seed').click()
    await query(named).toBe('?seed=5&random-seed=1')
  })

  test('run from right to left, in each language of the page', async () => {
    const page = await open('arabic', { ...phone, colorScheme: 'dark' })
    await handle(page).press('ArrowLeft')
    await slider(page, 'العدد').press('ArrowLeft')
    await shows(page, 'twice', '4')
    await page.locator('[data-action=language][value=hi]').click()
    await button(page.locator('.controls'), 'मूल मान').waitFor()
    expect(await page.getByRole('slider', { name: 'संख्या', exact: true }).count()).toBe(2)
    expect(await violations(page)).toEqual([])
  })

  test('move nothing as script starts, and read as label and value without it and in print', async () => {
    const prepare = (page) =>
      page.addInitScript(() =>
        addEventListener('DOMContentLoaded', (event) => event.isTrusted && event.stopImmediatePropagation()),
      )
    const page = await open('interest', { prepare })
    const before = await boxes(page)
    await page.evaluate(() => dispatchEvent(new Event('DOMContentLoaded')))
    await handle(page).waitFor()
    expect(await boxes(page)).toEqual(before)

    const reading = async (each) => (await each.locator('.controls').innerText()).replace(/\s+/g, ' ').trim()
    await handle(page).press('End')
    await shows(page, 'years', '3.8')
    await page.emulateMedia({ media: 'print' })
    expect(await reading(page)).toBe('Interest 20% Savings 1,000')
    const still = await open('dice', { javaScriptEnabled: false })
    expect(await reading(still)).toBe('Dice 3 Kept 1 Kind fair Sides 6 Shout false Name Asha')
    expect(await still.getByRole('slider').count()).toBe(0)
  })
})
