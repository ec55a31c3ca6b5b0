import { pathToFileURL } from 'node:url'
import axe from 'axe-core'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { describeInBrowser } from '../../support/browser.ts'
import { openInDev, patient } from '../../support/dev.ts'
import { frontMatter, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'
import { course, picture, wideTable } from './course.ts'

const terms = Array.from({ length: 40 }, (_, i) => `a_{${i}}`).join(' + ')
const pair = (i) => [`Text ${'and more '.repeat(20 + ((i * 7) % 30))}`, `[hi] पाठ ${'और भी '.repeat(40)}`]
const lessons = {
  'lessons/wide.md': lesson('# Wide', wideTable(20), `$$\n${terms}\n$$`, `$$\n\\frac{${terms}}{2}\n$$`),
  'lessons/long.md': lesson(
    '# Long',
    '[End](#end)',
    wideTable(10, 150),
    ...Array.from({ length: 40 }, () => `$$\n${terms}\n$$`),
    '## End',
  ),
  'lessons/pairs.md': lesson(
    frontMatter('languages: [en, hi]'),
    '# Pairs',
    ...Array.from({ length: 30 }, (_, i) => pair(i)).flat(),
  ),
}

/** Saves a PDF. `measure` runs in the page while it is laid out on paper, after the page's own scripts. */
async function printed(page, measure, format = 'A4') {
  await page.evaluate(
    `matchMedia('print').addEventListener('change', (e) => { if (e.matches) window.found = (${measure})() })`,
  )
  const pdf = (await page.pdf({ format })).toString('latin1')
  return { pdf, found: await page.evaluate('window.found') }
}

/** By id, the page on which the PDF has each target of a link. */
function destinations(pdf) {
  const pages = [...pdf.matchAll(/(\d+) 0 obj\n<<\/Type \/Page\n/g)].map(([, object]) => object)
  const decoded = (name) => decodeURIComponent(name.replace(/#(..)/g, (_, hex) => String.fromCharCode(`0x${hex}`)))
  const found = [...pdf.matchAll(/\/(\S+) \[(\d+) 0 R \/XYZ/g)]
  return new Map(found.map(([, name, object]) => [decoded(name), pages.indexOf(object) + 1]))
}

/** The cells and symbols that are beyond the right edge of the text, or broken across lines. */
function damaged() {
  const edge = document.querySelector('main').getBoundingClientRect().right + 1
  return [...document.querySelectorAll('td.number, mn')].flatMap((element) => {
    const range = document.createRange()
    range.selectNodeContents(element)
    const boxes = [...range.getClientRects()]
    return boxes.length > 1 || boxes[0]?.right > edge ? element.textContent : []
  })
}

describeInBrowser('on paper', (newPage) => {
  const project = new Project({ ...course, ...lessons })
  beforeAll(() => void project.build())

  async function open(id, options) {
    const page = await newPage(options)
    onTestFinished(() => page.close())
    await page.goto(pathToFileURL(project.path(`site/${id}.html`)).href)
    return page
  }

  test.each(['A4', 'Letter'])('the contents of an edition on %s give the pages that the PDF has', async (format) => {
    const folios = () =>
      [...document.querySelectorAll('.contents a, .to-answer a')].map((a) => [a.hash.slice(1), a.dataset.folio])
    const { pdf, found } = await printed(await open('stats/_print'), folios, format)
    const pages = destinations(pdf)
    expect(found.length).toBeGreaterThan(10)
    expect(found).toEqual(found.map(([id]) => [id, `${pages.get(decodeURIComponent(id))}`]))
  })

  test('an edition prints light, with running titles in the chosen language, and no picture taller than a page', async () => {
    const page = await open('stats/_print', { colorScheme: 'dark' })
    await page.getByRole('button', { name: 'हिन्दी' }).click()
    const { found } = await printed(page, () => ({
      paper: getComputedStyle(document.body).backgroundColor,
      titles: [...document.adoptedStyleSheets.at(-1).cssRules].map((rule) => /"(.*)"/.exec(rule.cssText)[1]),
      fits: document.querySelector('img').height < document.querySelector('.contents').offsetTop,
    }))
    expect(found).toEqual({
      paper: 'rgb(255, 255, 255)',
      titles: [expect.any(String), expect.stringMatching(/^अध्याय 1 .* माध्य$/), expect.stringMatching(/Limits$/)],
      fits: true,
    })
  })

  test.each(['wide', 'stats/_print'])('%s has every number whole and on the page', async (id) => {
    expect((await printed(await open(id), damaged)).found).toEqual([])
  })

  test.each([
    [360, 'A4'],
    [1280, 'A5'],
  ])('from a window of %i px, a lesson prints on %s to its end, and no further', async (width, format) => {
    const { pdf } = await printed(await open('long', { viewport: { width, height: 720 } }), () => {}, format)
    expect(destinations(pdf).get('end')).toBe(pdf.match(/\/Type \/Page\n/g).length)
  })

  test('a wide table prints in bands that repeat its first column, and is one table again afterwards', async () => {
    const page = await open('wide', { viewport: { width: 360, height: 720 } })
    const before = await page.locator('.table').innerHTML()
    const { found } = await printed(page, () => ({
      rows: [...document.querySelectorAll('tbody > :last-child')].map((row) =>
        [...row.cells].map((td) => td.textContent),
      ),
      scale: Number(document.querySelector('.table').style.getPropertyValue('--fit')),
      captions: document.querySelectorAll('caption').length,
    }))
    expect(found.rows.length).toBeGreaterThan(1)
    expect(found.rows.map(([name]) => name)).toEqual(found.rows.map(() => 'Row 1'))
    expect(found.rows.flatMap((row) => row.slice(1))).toEqual(Array.from({ length: 20 }, (_, at) => `${9660 + at}.34`))
    expect(found.scale).toBeGreaterThan(0.75)
    expect(found.captions).toBe(1)
    expect(await page.locator('.table').innerHTML()).toBe(before)
  })

  test('without script, a wide table is set smaller until it fits', async () => {
    const page = await open('wide', { javaScriptEnabled: false, viewport: { width: 640, height: 900 } })
    await page.emulateMedia({ media: 'print' })
    expect((await page.locator('table').boundingBox()).width).toBeLessThanOrEqual(640)
  })

  test('a paragraph is on the same page as its translation', async () => {
    const page = await open('pairs')
    // The PDF tells the page of whatever a link leads to.
    await page.evaluate(() => {
      for (const [at, p] of document.querySelectorAll('.prose > p').entries())
        p.insertAdjacentHTML(at % 2 ? 'beforeend' : 'afterbegin', `<a id="p${at}" href="#p${at}">.</a>`)
    })
    const pages = destinations((await printed(page, () => {})).pdf)
    const of = (offset) => Array.from({ length: 30 }, (_, i) => pages.get(`p${2 * i + offset}`))
    expect(new Set(of(0)).size).toBeGreaterThan(3)
    expect(of(1)).toEqual(of(0))
  })

  test('on a phone, an edition passes axe and fits', async () => {
    const page = await open('stats/_print', { colorScheme: 'dark', viewport: { width: 360, height: 720 } })
    await page.evaluate(axe.source)
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']
    const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly, preload: false }), runOnly)
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([])
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
  })

  test('dev renews an open edition, its pictures too, and keeps drafts and withheld solutions out of it', async () => {
    const edited = new Project(course)
    const { page, get } = await openInDev(newPage, edited, 'stats/_print.html')
    const text = () => page.textContent('main').catch(() => '')
    await expect.poll(text, patient).toMatch(/Add a constant.*Prove it/s)
    expect((await get('/stats/2-inference/limits.html')).text).toContain('WITHHELD')
    expect(await text()).not.toMatch(/WITHHELD|UNFINISHED/)
    edited.replace('lessons/stats/1-means.md', 'Add a constant.', 'Take a constant.')
    await expect.poll(text, patient).toContain('Take a constant.')
    await page.waitForLoadState()
    edited.write('lessons/stats/2-inference/pictures/tall one.svg', picture(210))
    const width = () => page.evaluate(() => document.querySelector('img').naturalWidth).catch(() => 0)
    await expect.poll(width, patient).toBe(210)
  })
})
