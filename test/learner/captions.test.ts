// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are cells' code
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { button, interactive, runEdited, siteOf, soon, violations } from './support.ts'

const slope = (label) => `const b = input('b', -2, { min: -3, max: 3, step: 1, label: ${label} })`
const dots = (caption) => `figure('dots', { height: 80, marks: [Plot.dot([[0, 1]])] }, { caption: ${caption} })`
const project = new Project({
  'showwork.config.ts': "export default { macros: { '\\\\E': '\\\\mathbb{E}' } }",
  'lessons/refs.bib': '@book{efron, author = {Efron, Bradley}, title = {Resampling}, year = 1982}',
  'lessons/values.md': interactive(
    'So $y = 1 + {{b}}x$ and $1/{{p}}$.',
    '## At $2 - {{b}}$',
    '## More',
    cell(
      slope("'Slope $\\\\beta$'"),
      "record('p', b > 0 ? 0.5 : 3e-12)",
      dots("'*Slope* ${{b}}^2$'"),
      "table([{ b }], { labels: { b: '$-{{b}}$' } })",
    ),
  ),
  'lessons/changing.md': lesson(
    frontMatter('interactive: true', 'bibliography: refs.bib'),
    '$\\newcommand{\\f}{u}$',
    cell(
      slope("'Slope'"),
      "input('c', true, { label: `With $\\\\f = ${b}$` })",
      dots('`$\\\\E \\\\f = ${b} + {{b}}$ in @tbl-fit [@efron, p. 3]`'),
      "if (b > 0) table([{ more: 1 }], { caption: 'An **extra** one, after @fig-dots' })",
      "table([{ b }], { name: 'fit', caption: `At *${b}*`, labels: { b: b > 0 ? '*{{b}}*' : '`{{b}}`' } })",
    ),
    '$\\renewcommand{\\f}{v}$',
  ),
  'lessons/plain.md': interactive(cell(dots("'Dots'"))),
  'lessons/colours.md': '$\\textcolor{blue}{x} \\colorbox{yellow}{y}$',
})

describeInBrowser('captions and formulas', (newPage) => {
  const open = siteOf(project, newPage)
  const texts = (page, selector) => page.locator(selector).allTextContents()
  const slide = (page, to) => page.getByRole('slider').and(page.locator('input')).fill(`${to}`)

  test('values stay set as numbers, and a caption that only has other values needs no parser', async () => {
    const loaded = []
    const page = await open('values', {
      prepare: (page) => page.on('request', (request) => loaded.push(request.url())),
    })
    const published = ['y=1+(−2)x', '1/(3×10−12)', '2−(−2)', 'β', '(−2)2', '−(−2)']
    expect(await texts(page, 'main math')).toEqual(published)
    await slide(page, 3)
    await soon(() => texts(page, 'main math')).toEqual(['y=1+3x', '1/0.5', '2−3', 'β', '32', '−3'])
    expect(await page.locator('[id="sw:contents"] a').first().textContent()).toBe('At 2−3')
    expect(await page.locator('figure > svg').getAttribute('aria-label')).toBe('Slope 32')
    await button(page, 'Published').click()
    await soon(() => texts(page, 'main math')).toEqual(published)
    expect(loaded.filter((url) => /captions\.js|formulas\.js/.test(url))).toEqual([])
  })

  test("a label's formula is part of its control's name", async () => {
    const page = await open('values')
    const { nodes } = await (await page.context().newCDPSession(page)).send('Accessibility.getFullAXTree')
    const names = nodes.filter(({ role }) => role?.value === 'slider').map(({ name }) => name.value.normalize('NFKC'))
    expect(names).toEqual(['Slope β'])
  })

  test('a number in a formula is dragged through zero, and loses its brackets on the way', async () => {
    const page = await open('values')
    const number = page.locator('math [data-key=b]').first()
    await number.hover()
    await page.locator('math .handle').first().waitFor()
    const { x, y } = await number.boundingBox()
    await page.mouse.down()
    await page.mouse.move(x + 400, y + 5, { steps: 8 })
    await soon(() => page.locator('math').first().textContent()).toBe('y=1+3x')
    await page.mouse.up()
  })

  test('captions and labels that a run changes keep their macros, references, citations and numbers', async () => {
    const page = await open('changing')
    const all = () => texts(page, 'figcaption, caption, th, .input:has([role=switch]) > label')
    const published = ['With u=−2', 'Figure 1. 𝔼u=−2+(−2) in Table 1 (Efron 1982, p. 3)', 'Table 1. At -2', '{{b}}']
    expect(await all()).toEqual(published)
    await slide(page, 1)
    await soon(all).toEqual([
      'With u=1',
      'Figure 1. 𝔼u=1+1 in Table 1 (Efron 1982, p. 3)',
      'An extra one, after Figure 1',
      'more',
      'Table 1. At 1',
      '1',
    ])
    expect(await texts(page, '#tbl-fit em')).toEqual(['1', '1'])
    expect(await violations(page)).toEqual([])
    await button(page, 'Published').click()
    await soon(all).toEqual(published)
  })

  test("a reader's caption gets formulas and emphasis, but no HTML and no new link", async () => {
    const page = await open('plain')
    const caption = '*a* $\\E$ <img src=x> [b](https://example.org) $\\href{https://example.org}{c}$'
    await runEdited(page.locator('.cell'), dots(JSON.stringify(caption)))
    await soon(() => texts(page, 'figcaption')).toEqual([
      'Figure 1. a 𝔼 <img src=x> b $\\href{https://example.org}{c}$',
    ])
    expect(await page.locator('figcaption :is(a, img, [href])').count()).toBe(0)
    expect(await page.locator('link[href*="math.css"]').count()).toBe(1)
  })

  test('a caption is shown as typed if the parser cannot be loaded', async () => {
    const page = await open('plain', {
      over: 'http',
      prepare: (page) => page.route(/captions\.js/, (route) => route.abort()),
    })
    await runEdited(page.locator('.cell'), dots("'*a*'"))
    await soon(() => texts(page, 'figcaption')).toEqual(['Figure 1. *a*'])
  })

  test("a formula's colours follow the theme, but for what stands on a box", async () => {
    const page = await open('colours')
    const colours = () =>
      page.locator('mi, mtext').evaluateAll((all) => all.map((each) => getComputedStyle(each).color))
    expect(await colours()).toEqual(['rgb(0, 0, 255)', 'rgb(0, 0, 0)'])
    await page.emulateMedia({ colorScheme: 'dark' })
    expect(await colours()).toEqual([expect.stringMatching(/^rgb\(1[6-9]\d, 1[6-9]\d, 255\)/), 'rgb(0, 0, 0)'])
  })
})
