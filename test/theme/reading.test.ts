// Getting about a site: links from values, search, menus and pictures.
import { pathToFileURL } from 'node:url'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { soon } from '../learner/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { Project } from '../support/project.ts'
import { longLessons, marked } from './long-lessons.ts'
import { serve } from './school.ts'

const phone = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true }

describeInBrowser('reading', (newPage) => {
  const project = new Project(longLessons)
  const root = `${pathToFileURL(project.path('site/long'))}/`
  beforeAll(() => {
    project.build()
  })

  async function open(id, options) {
    const page = await newPage(options)
    await page.goto(`${root}${id}.html`)
    return page
  }
  const marks = (page) => soon(() => page.evaluate(marked).catch(() => undefined))
  const value = (page, key) => page.locator(`.prose p [data-key$="${key}"]`).first()

  describe('a value', () => {
    test('is underlined only where it is a link, also in a formula', async () => {
      const page = await open('sums')
      const underlined = await page.$$eval('[data-key]', (all) =>
        all.filter((each) => getComputedStyle(each).textDecorationLine !== 'none').map((each) => each.dataset.key),
      )
      expect(underlined).toEqual(['total', 'share_2', 'folded', 'listed', 'helped', 'total'])
    })

    test('leads to the line that records it, wherever that is', async () => {
      const page = await open('sums', phone)
      for (const [key, ...expected] of [
        ['total', "record('total', 42)", 'total42'],
        ['share_2', 'for (const n of [1, 2]) record(`share_${n}`, n / 4)', 'share_20.5'],
        ['folded', "record('folded', 7)"],
        ['listed', 'listed8'],
        ['helped', "const note = (n: number) => record('helped', n)"],
      ]) {
        await value(page, key).click()
        await marks(page).toEqual(expected)
      }
      await page.locator('math [data-key=total]').click()
      await marks(page).toContain("record('total', 42)")
      await page.keyboard.press('Escape')
      await marks(page).toEqual([])
    })

    test('from a folded cell stays as published under a prediction', async () => {
      const page = await open('wager')
      expect(await page.locator('.doRun:visible').count()).toBe(1)
      await page.locator('.doEdit:visible').click()
      await page.locator('.cm-content').press('Control+End')
      await page.keyboard.type('; n = 4')
      await page.keyboard.press('Control+Enter')
      await page.locator('[data-key=twice].withheld').waitFor()
      expect(await value(page, 'twice').innerText()).toBe('6')
      await page.locator('.covered > summary').click()
      await soon(() => value(page, 'twice').innerText()).toBe('8')
    })

    test('of another lesson leads there, and Back returns', async () => {
      const page = await open('story')
      await value(page, 'total').click()
      await marks(page).toContain("record('total', 42)")
      expect(page.url()).toBe(`${root}sums.html#sums`)
      await page.goBack()
      expect(page.url()).toBe(`${root}story.html`)
    })

    test('follows an edit, in the editor and after a reload', async () => {
      const page = await open('sums')
      await page.locator('#sums .doEdit').click()
      await page.locator('.cm-content').press('Control+End')
      await page.keyboard.type(' // moved')
      await page.keyboard.press('Control+Home')
      await page.keyboard.type('\n\n')
      await page.keyboard.press('Control+Enter')
      await page.locator('#sums .status').getByText(/^Ran/).waitFor()
      await value(page, 'total').click()
      await marks(page).toContain("record('total', 42) // moved")
      await page.goto(`${root}story.html`)
      await value(page, 'total').click()
      await marks(page).toContain("record('total', 42) // moved")
    })
  })

  describe('search', () => {
    async function search(page, query) {
      await page.keyboard.press('Control+k')
      await page.keyboard.type(query)
      await page.keyboard.press('Enter')
    }

    test('leads to the words, in a fold, a wide table or the other language, and opens no hint', async () => {
      const page = await open('sums', phone)
      await search(page, 'otter')
      await marks(page).toEqual(['Otters'])
      expect(page.url()).toBe(`${root}story.html#river`)
      await page.getByRole('button', { name: 'English' }).click()
      await page.evaluate(() => Object.assign(window, { isSameLoad: true }))
      for (const [query, found] of [
        ['heron', 'heron'],
        ['९४.२', '94.2%'],
        ['हिन्दी', 'हिंदी'],
        ['preface', 'preface'],
      ]) {
        await search(page, query)
        await marks(page).toEqual([found])
      }
      expect(await page.evaluate(() => window.isSameLoad)).toBe(true)
      expect(await page.locator('.hint[open], .translation:visible').count()).toBe(0)
    })

    test('keeps an Enter that comes before it has loaded', async () => {
      const server = await serve(project.path('site'), '/')
      onTestFinished(server.close)
      const page = await newPage()
      await page.goto(`${server.url}long/sums.html`)
      let resolve = null
      const promise = new Promise((done) => {
        resolve = done
      })
      await page.route('**/search.js?*', (route) => promise.then(() => route.continue()))
      await search(page, 'otter')
      expect(await page.locator('dialog[open]').count()).toBe(1)
      resolve()
      await page.waitForURL(`${server.url}long/story.html#river`)
    })

    test('takes typing after the arrow keys, and after Tab', async () => {
      const page = await open('sums')
      await page.keyboard.press('Control+k')
      await page.keyboard.type('water')
      await page.locator('dialog a').first().waitFor()
      await page.keyboard.press('ArrowDown')
      await page.keyboard.type(' ह')
      await page.locator('dialog a').first().focus()
      for (const key of ['Backspace', 'o', 't']) await page.keyboard.press(key)
      expect(await page.getByRole('searchbox').inputValue()).toBe('water ot')
    })

    test('opens with Caps Lock and on other layouts', async () => {
      const page = await open('sums')
      const opens = (keys) =>
        page.evaluate((keys) => {
          const dialog = document.querySelector('dialog')
          dialog.close()
          document.body.dispatchEvent(new KeyboardEvent('keydown', { ...keys, ctrlKey: true, bubbles: true }))
          return dialog.open
        }, keys)
      for (const key of ['K', 'क', 'л']) expect(await opens({ key, code: 'KeyK' }), key).toBe(true)
      // Dvorak.
      expect(await opens({ key: 'k', code: 'KeyV' })).toBe(true)
      expect(await opens({ key: 't', code: 'KeyK' })).toBe(false)
    })
  })

  test.each([
    ['Lessons', 340, true],
    ['Lessons', 340, false],
    ['On this page', 30, true],
  ])('a tap beside "%s" only closes it, as its button does (at %i, script: %s)', async (name, x, javaScriptEnabled) => {
    const page = await open('story', { ...phone, javaScriptEnabled })
    const isOpen = async () => (await page.locator(':popover-open').count()) > 0
    await page.getByRole('button', { name }).tap()
    await page.getByRole('button', { name: 'Close' }).tap()
    expect(await isOpen()).toBe(false)
    await page.getByRole('button', { name }).tap()
    const under = page.locator(x > 180 ? '[rel=next]' : '[rel=prev]')
    await under.scrollIntoViewIfNeeded()
    await page.touchscreen.tap(x, (await under.boundingBox()).y + 20)
    await soon(isOpen).toBe(false)
    expect(page.url()).toBe(`${root}story.html`)
    await under.tap()
    await page.waitForURL(/sums|index|first/)
  })

  test('without script the contents close when a link in them is followed', async () => {
    const page = await open('story', { ...phone, javaScriptEnabled: false })
    await page.getByRole('button', { name: 'On this page' }).tap()
    await page.getByRole('link', { name: 'River' }).tap()
    await page.locator('#river:target').waitFor()
    expect(await page.locator('.page-contents').isVisible()).toBe(false)
  })

  test('no width scrolls sideways', async () => {
    const page = await open('story')
    for (const width of [280, 320, 639, 640, 959, 960, 970, 979, 1247, 1248, 1264, 1600]) {
      await page.setViewportSize({ width, height: 700 })
      const excess = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)
      expect(excess, `${width}`).toBe(0)
    }
  })

  test('in the dark, pictures that were drawn for paper have some behind them', async () => {
    const page = await open('first', { colorScheme: 'dark' })
    const backed = () =>
      page.$$eval('.prose :is(img, svg)', (all) =>
        all
          .filter((each) => getComputedStyle(each).backgroundColor !== 'rgba(0, 0, 0, 0)')
          .map((each) => each.alt ?? each.id),
      )
    expect(await backed()).toEqual(['A ring', 'black'])
    await page.emulateMedia({ colorScheme: 'light' })
    expect(await backed()).toEqual([])
  })

  test.each([
    ['.downloads a:visible', false],
    ['p > a[href="ring.svg"]', true],
  ])('from a file, the download %s leaves the lesson open', async (link, javaScriptEnabled) => {
    const page = await open('first', { javaScriptEnabled })
    await Promise.all([page.context().waitForEvent('page'), page.locator(link).click()])
    expect(page.url()).toBe(`${root}first.html`)
  })
})
