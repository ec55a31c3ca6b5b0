import { pathToFileURL } from 'node:url'
import axe from 'axe-core'
import { expect, test } from 'vitest'
import { htmlReport } from '../../build/review/html.ts'
import { filesOf, value } from '../snapshot/fixtures.ts'
import { describeInBrowser } from '../support/browser.ts'
import { commit } from '../support/git.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { reportOf, reportWith } from './fixtures.ts'

describeInBrowser('the HTML report', (newPage) => {
  async function open(report, options = {}) {
    const page = await newPage(options)
    const requests = []
    page.on('request', (request) => requests.push(request.url()))
    const url = pathToFileURL(new Project({ 'report.html': htmlReport(report) }).path('report.html')).href
    await page.goto(url)
    return { page, others: requests.filter((requested) => requested !== url && !requested.startsWith('data:')) }
  }

  test('keeps text as text, and lets nothing in an old figure run or fetch', async () => {
    const text = '</title></code><script>document.title="ran"</script>'
    const report = reportWith(text)
    const { before } = report.lessons[0].figures[0]
    before.svg = before.svg.replace(
      '<circle',
      '<script>top.document.title="ran"</script><image href="other.png"/><circle',
    )
    const { page, others } = await open(report)
    expect(await page.locator('td ins').textContent()).toBe(text)
    expect(await page.locator('script, svg').count()).toBe(0)
    expect(await page.title()).toContain('1 lesson changed since main')
    expect(others).toEqual([])
  })

  test('shows figures side by side or overlaid, in either theme', async () => {
    const { page } = await open(reportWith('plain'), { colorScheme: 'dark' })
    const shown = () =>
      page
        .locator('img:visible')
        .evaluateAll((images) => images.map((image) => [image.className, image.x, image.naturalWidth > 0]))
    const [before, after] = await shown()
    expect([before[0], before[2], after[0], after[2]]).toEqual(['dark', true, 'dark', true])
    expect(after[1]).toBeGreaterThan(before[1])
    await page.getByLabel('Overlaid').check()
    await page.getByLabel('Light').check()
    expect(await shown()).toEqual([
      ['light', before[1], true],
      ['light', before[1], true],
    ])
  })

  test('breaks no number on a phone', async () => {
    const values = (scale) => [
      value('total_population_estimate', `1,234,567.8${scale}`),
      value('p', `${scale}.33333333333e-08`),
    ]
    const report = reportOf(filesOf([{ values: values(1) }]), filesOf([{ values: values(2) }]))
    const { page } = await open(report, { viewport: { width: 320, height: 700 } })
    const lines = await page.locator('del, ins').evaluateAll((all) => all.map((each) => each.getClientRects().length))
    expect(lines).toEqual([1, 1, 1, 1])
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320)
  })

  test('overlays only the new labels of a figure whose axes moved, and says so', async () => {
    const project = new Project(cell("figure('f', { marks: [Plot.lineY([0, 1, 50])] }, { alt: 'A line' })")).build()
    commit(project.root)
    project.replace('lessons/a.md', '50', '70')
    const page = await newPage()
    await page.setContent(project.build().succeeds(['diff', '--format', 'html']).stdout)
    await page.getByLabel('Overlaid').check()
    expect(await page.locator('.pair > small').innerText()).toContain('The axes have changed')
    const hasLabels = []
    for (const source of await page.locator('img:visible').evaluateAll((images) => images.map(({ src }) => src))) {
      await page.goto(source)
      hasLabels.push((await page.locator('text:visible').count()) > 0)
    }
    expect(hasLabels).toEqual([false, true])
  })

  test.each(['light', 'dark'])('is accessible and fits a phone in %s', async (colorScheme) => {
    const { page } = await open(reportWith('long'.repeat(40)), { colorScheme, viewport: { width: 360, height: 700 } })
    await page.evaluate(axe.source)
    const { violations } = await page.evaluate('axe.run()')
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360)
  })
})
