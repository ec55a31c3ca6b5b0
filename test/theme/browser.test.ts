import fs from 'node:fs'
import { pathToFileURL } from 'node:url'
import axe from 'axe-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { palette } from '../../build/figure/palette.ts'
import { describeInBrowser } from '../support/browser.ts'
import { Project } from '../support/project.ts'
import { school, serve } from './school.ts'

const phone = { viewport: { width: 360, height: 720 } }
const kinds = [
  'index',
  'words/index',
  'words/blocks',
  'words/wide',
  'words/_practice',
  'गणित/गिनती',
  'hisab/ginti',
  '404',
]
const rgb = (hex) => `rgb(${[1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).join(', ')})`
const style = (page, selector, name) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, name) => getComputedStyle(element)[name], name)
const shownText = (page, selector) => page.locator(selector).first().innerText()
const button = (page, name) => page.getByRole('button', { name, exact: true })

async function violations(page) {
  await page.evaluate(axe.source)
  const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']
  const results = await page.evaluate((runOnly) => window.axe.run({ runOnly, preload: false }), runOnly)
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
}

describeInBrowser('the site in a browser', (newPage) => {
  const project = new Project(school)
  const roots = { file: `${pathToFileURL(project.path('site'))}/` }
  let server = null
  beforeAll(async () => {
    project.build()
    server = await serve(project.path('site'), '/a/b/')
    roots.http = server.url
  })
  afterAll(() => server?.close())

  const visit = (page, id, root = 'file') => page.goto(`${roots[root]}${id}.html`)
  async function open(id, options, root) {
    const page = await newPage(options)
    await visit(page, id, root)
    return page
  }

  test.each([
    ['light', {}],
    ['dark', phone],
  ])('every kind of page meets WCAG 2.2 AA in %s, and fits its screen', async (colorScheme, screen) => {
    const page = await newPage({ colorScheme, ...screen })
    for (const id of kinds) {
      await visit(page, id)
      await page.locator('details').evaluateAll((all) => all.map((details) => details.setAttribute('open', '')))
      expect(await violations(page), id).toEqual([])
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), id).toBeLessThanOrEqual(0)
    }
    await button(page, 'Search').click()
    await page.keyboard.type('words')
    await page.locator('dialog mark').first().waitFor()
    expect(await violations(page)).toEqual([])
  })

  test('without script a phone shows both languages, the dark theme and the course', async () => {
    const page = await open('words/blocks', { ...phone, javaScriptEnabled: false, colorScheme: 'dark' })
    expect(await shownText(page, 'main')).toMatch(/The sample has 9 words.*नमूने में 9 शब्द/s)
    expect(await style(page, 'body', 'backgroundColor')).toBe(rgb(palette.dark['--paper']))
    expect(await page.getByRole('button').allInnerTexts()).toEqual(['Lessons', 'On this page'])
    await button(page, 'Lessons').click()
    await page.getByRole('navigation').getByRole('link', { name: 'More' }).click()
    expect(page.url()).toBe(`${roots.file}words/more/index.html`)
  })

  test('the theme switch is remembered before the first paint, and figures, downloads and print agree', async () => {
    const page = await open('index', { colorScheme: 'light' }, 'http')
    await button(page, 'Dark theme').click()
    await page.addInitScript(() => {
      new MutationObserver(() => {
        if (document.body) window.firstTheme ??= String(document.documentElement.dataset.theme)
      }).observe(document, { childList: true, subtree: true })
    })
    await visit(page, 'words/blocks', 'http')
    expect(await page.evaluate(() => window.firstTheme)).toBe('dark')
    expect(await button(page, 'Dark theme').getAttribute('aria-pressed')).toBe('true')
    expect(await style(page, '#fig-lengths rect', 'fill')).toBe(rgb(palette.dark['--series-1']))
    expect(await page.locator('#fig-lengths [download]:visible').getAttribute('href')).toBe('blocks.lengths.dark.svg')
    await page.emulateMedia({ media: 'print' })
    expect(await style(page, '#fig-lengths rect', 'fill')).toBe(rgb(palette.light['--series-1']))
    expect(await style(page, 'body', 'color')).toBe(rgb(palette.light['--ink']))
    expect(await page.locator('nav:visible, button:visible').count()).toBe(0)
  })

  test('another site on the same host keeps its own choices', async () => {
    fs.cpSync(project.path('site'), project.path('other'), { recursive: true })
    const page = await open('index')
    await button(page, 'Dark theme').click()
    await visit(page, '../other/index')
    expect(await button(page, 'Dark theme').getAttribute('aria-pressed')).toBe('false')
  })

  test('the switches work with storage blocked', async () => {
    const page = await newPage()
    await page.addInitScript(() =>
      Object.defineProperty(window, 'localStorage', {
        get: () => {
          throw new Error('Blocked')
        },
      }),
    )
    await visit(page, 'words/blocks')
    await button(page, 'Dark theme').click()
    await button(page, 'हिन्दी').click()
    expect(await style(page, 'body', 'color')).toBe(rgb(palette.dark['--ink']))
    expect(await shownText(page, 'h1')).toBe('हर खंड, 9 शब्दों के साथ')
  })

  test('the language is remembered, the interface follows, and untranslated text stays', async () => {
    const page = await open('words/blocks')
    await button(page, 'हिन्दी').click()
    await page.reload()
    const hindi = await shownText(page, 'body')
    expect(hindi).toMatch(/खोजें.*नमूने में.*An item without a translation.*अगला/s)
    expect(hindi).not.toMatch(/The sample has|Every block|Next|Hint|Warning|Show the answer/)
    await button(page, 'English').click()
    expect((await shownText(page, 'body')).replace('हिन्दी', '')).not.toMatch(/\p{sc=Devanagari}/u)
    await visit(page, 'गणित/गिनती')
    expect(await shownText(page, 'main')).toContain('हर गिनती')
  })

  test('a right-to-left page keeps its code and math left to right', async () => {
    const page = await open('hisab/ginti')
    const parts = ['.prose p', 'pre', 'p code', 'math', '.output']
    expect(await Promise.all(parts.map((part) => style(page, part, 'direction')))).toEqual([
      'rtl',
      'ltr',
      'ltr',
      'ltr',
      'ltr',
    ])
  })

  test('a value leads by keyboard to its cell, which unfolds and lights up', async () => {
    const page = await open('words/more/results')
    const before = await style(page, '.cell pre', 'backgroundColor')
    await page.getByRole('link', { name: '94.2%' }).press('Enter')
    await page.locator('.cell:target pre').waitFor()
    expect(await style(page, '.cell pre', 'backgroundColor')).not.toBe(before)
    expect(await page.getByRole('link', { name: '8,000' }).count()).toBe(0)
    expect(await style(page, '[data-key=mails]', 'textDecorationLine')).toBe('none')
  })

  test('a value in a formula leads to its cell, by pointer and by keyboard', async () => {
    const page = await open('words/blocks')
    await page.locator('math [data-key]').first().click()
    expect(page.url()).toMatch(/#counting$/)
    await visit(page, 'words/blocks')
    await page.locator('math + a').first().press('Enter')
    await page.locator('#counting:target').waitFor()
  })

  test('code is copied without its note markers, and headings link to themselves', async () => {
    const page = await open('words/blocks', { permissions: ['clipboard-read', 'clipboard-write'] }, 'http')
    await page.locator('.copyable:has(.code-marker) button').click()
    await button(page, 'Copied').waitFor()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      'const lengths = words.map((word) => word.length)\nMath.max(...lengths)',
    )
    await page.locator('h2#math').getByRole('link').click()
    expect(page.url()).toMatch(/#math$/)
  })

  test("the author's plainest rule wins", async () => {
    for (const id of ['index', '404']) expect(await style(await open(id), 'h1', 'fontWeight')).toBe('500')
  })

  test('the 404 page finds the site from any depth', async () => {
    const page = await open('words/gone/deep/page', {}, 'http')
    await page.locator(`a.more[href="${roots.http}index.html"]`).click()
    expect(await shownText(page, 'h1')).toBe('A school with quite a long name')
  })

  describe('search', () => {
    async function results(page, query) {
      await page.getByRole('searchbox').fill(query)
      await page
        .getByRole('status')
        .getByText(/Results|Nothing/)
        .waitFor()
      return page.locator('dialog a').allInnerTexts()
    }

    test.each(['file', 'http'])('loads on first use and works by keyboard, over %s', async (root) => {
      const page = await newPage()
      const requests = []
      page.on('request', (request) => requests.push(request.url()))
      await visit(page, 'words/wide', root)
      expect(requests.join()).not.toContain('search')
      await page.keyboard.press('Control+k')
      for (const query of ['94.2%', '8,000', '机器学习']) {
        expect(await results(page, query)).toEqual([expect.stringMatching(`^Results › Accuracy\n.*${query}`)])
      }
      expect(await results(page, 'quokka')).toEqual([])
      await results(page, 'शुरू')
      await page.keyboard.press('ArrowDown')
      await page.keyboard.press('Enter')
      await page.waitForURL(roots[root] + encodeURI('गणित/गिनती.html#शून्य'))
      expect(requests.filter((url) => !url.startsWith(roots[root]))).toEqual([])
    })

    test.each(['**/search.js?*', '**/search/0.js'])('says when %s cannot load, and tries again', async (pattern) => {
      const page = await open('index', {}, 'http')
      await page.route(pattern, (route) => route.abort(), { times: 1 })
      await button(page, 'Search').click()
      await page.getByRole('alert').waitFor()
      expect(await results(page, '94.2')).toHaveLength(1)
      expect(await page.getByRole('alert').count()).toBe(0)
    })
  })
})
