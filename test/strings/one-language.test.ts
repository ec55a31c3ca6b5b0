import { expect, test } from 'vitest'
import { siteOf, soon, violations } from '../learner/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { Project } from '../support/project.ts'
import { course } from './course.ts'

/** Runs in the page: what can be read or heard there, outside code, each with the language that it is marked as. */
function textsOfPage() {
  for (const fold of document.querySelectorAll('details')) fold.open = true
  const texts = [[document.title, document.documentElement.lang]]
  for (const element of document.body.querySelectorAll('*')) {
    const isShown = element.checkVisibility() || getComputedStyle(element).display === 'contents'
    if (!isShown || element.closest('.languages button, svg')) continue
    const isCode = element.closest('code, pre, math, .cm-editor')
    const own = isCode ? [] : [...element.childNodes].map((node) => node.nodeValue)
    const names = ['title', 'aria-label', 'placeholder', 'alt'].map((name) => element.getAttribute(name))
    const generated = ['::before', '::after'].map(
      (part) => /^"(.*?)"/.exec(getComputedStyle(element, part).content)?.[1],
    )
    const lang = element.closest('[lang]').lang
    // A script's attributes are in the chosen language, on an element that may be in none.
    for (const text of names) texts.push([text, element.closest('span[lang]')?.lang ?? document.documentElement.lang])
    for (const text of [...own, ...generated]) texts.push([text, lang])
  }
  return texts
    .filter(([text]) => text)
    .map(([text, lang]) => [text.replace(/Ctrl|Control|Command|Enter|SVG|PDF/g, ''), lang])
}

const scripts = { en: /[a-z]{2}/i, hi: /\p{sc=Devanagari}/u, ar: /\p{sc=Arabic}/u }

/** The texts that are in another language than `lang`, or are not marked as being in it. */
async function strangers(page, lang) {
  const texts = await page.evaluate(textsOfPage)
  expect(texts.length).toBeGreaterThan(5)
  const isStranger = ([text, marked]) =>
    Object.entries(scripts).some(([each, script]) => script.test(text) && (each !== lang || marked !== lang))
  return texts.filter(isStranger).map(([text, marked]) => `${marked}: ${text}`)
}

const choose = (page, lang) => page.locator(`.languages [value="${lang}"]`).dispatchEvent('click')
const rootOf = (page) => page.evaluate(() => [document.documentElement.lang, document.dir, document.title])
const directionOf = (locator) => locator.evaluate((element) => getComputedStyle(element).direction)

async function press(scope, name) {
  await scope.locator(`.do${name}`).click()
  await scope.locator('[aria-busy]').waitFor({ state: 'detached' })
}

describeInBrowser('one language alone', (newPage) => {
  const open = siteOf(new Project(course), newPage)

  test.each(['index', '1/index', '1/all', '1/_practice', '1/_print', '404'])('%s is wholly in it', async (id) => {
    const page = await open(id, { over: 'http' })
    await page.locator('.languages [aria-pressed]').first().waitFor()
    // The home page also lists the lessons that have no translation.
    if (id === 'index')
      await page.locator('.listing > section ~ *').evaluateAll((all) => all.map((each) => each.remove()))
    if (id === '1/_print') await page.getByText('Not translated').evaluate((paragraph) => paragraph.remove())
    for (const lang of ['hi', 'ar', 'en']) {
      await choose(page, lang)
      expect(await strangers(page, lang)).toEqual([])
    }
  })

  test('so is all that a run, a check, an input and an answer add, and it follows a later choice', async () => {
    const page = await open('1/all')
    await choose(page, 'hi')
    await page.locator('[type=range]').fill('9')
    await page.locator('.changed').first().waitFor({ state: 'attached' })
    const cell = page.locator('.cell', { hasText: 'size * 2' })
    await press(cell, 'Edit')
    await page.keyboard.insertText('size;')
    await press(cell, 'Run')
    await press(page.locator('[data-role=starter]'), 'Check')
    await page.locator('.quiz input').first().check()
    await page.locator('.doSubmit').first().click()
    for (const lang of ['hi', 'ar']) {
      await choose(page, lang)
      await soon(() => strangers(page, lang)).toEqual([])
    }
    await page.reload()
    await page.locator('.unrun').waitFor()
    await soon(() => strangers(page, 'ar')).toEqual([])
  })

  test('and search, with its results', async () => {
    const page = await open('1/all')
    for (const [lang, query] of [
      ['hi', 'पाठ'],
      ['ar', 'عربي'],
    ]) {
      await choose(page, lang)
      await page.locator('[data-action=search]').click()
      await page.locator('dialog input').fill(query)
      await page.locator('dialog li').first().waitFor()
      await soon(() => strangers(page, lang)).toEqual([])
      await page.keyboard.press('Escape')
    }
  })

  test("the tab's title, the language and the direction follow, and what has no translation keeps its own", async () => {
    const page = await open('1/more')
    await choose(page, 'ar')
    await page.reload()
    expect(await rootOf(page)).toEqual(['ar', 'rtl', 'نص عربي · اسم'])
    expect(await strangers(page, 'ar')).toEqual(['en: Not translated (yet).'])
    expect(await directionOf(page.getByText('Not translated'))).toBe('ltr')
    expect(await directionOf(page.locator('h1'))).toBe('rtl')
    expect(await violations(page)).toEqual([])
    await choose(page, '')
    expect(await rootOf(page)).toEqual(['en', 'ltr', 'Lesson · School'])
    expect(await page.getByRole('group', { name: 'Language', exact: true }).count()).toBe(1)
  })

  test('what a language lacks is in English, and marked so, in scripts too', async () => {
    const page = await open('2/plain')
    await press(page.locator('.cell'), 'Edit')
    await page.keyboard.insertText('2;')
    await page.reload()
    await page.locator('.unrun').waitFor()
    await page.locator('[data-action=search]').click()
    await page.locator('dialog input').fill('zzzz')
    await page.getByText('Nada').waitFor()
    const texts = await page.evaluate(textsOfPage)
    const spanish = texts.filter(([text, lang]) => lang === 'es-MX' && scripts.en.test(text))
    expect([...new Set(spanish.map(([text]) => text))].sort()).toEqual([
      'Ejecutar',
      'Nada',
      // A placeholder cannot be marked. The field's label is.
      'Search',
      'Tuyo',
      'Uno',
      'Uno · School',
    ])
    expect(texts).toEqual(
      expect.arrayContaining([
        ['Edit', 'en'],
        ['Run it', 'en'],
        ['Close', 'en'],
      ]),
    )
  })

  test('a right-to-left trail starts on the right, whatever script its folders are named in', async () => {
    const page = await open('maths/sums/one')
    const [outer, inner] = await Promise.all(
      ['Maths', 'Sums'].map((name) => page.locator('.trail').getByText(name).boundingBox()),
    )
    expect(outer.x).toBeGreaterThan(inner.x)
  })
})
