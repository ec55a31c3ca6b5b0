import fs from 'node:fs'
import path from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { Project, repository } from '../support/project.ts'
import { portable } from './lessons.ts'
import { button, press, runEdited, siteOf } from './support.ts'

const abroad = { locale: 'tr-TR', timezoneId: 'Asia/Kathmandu' }

const course = ['teach-a-filter', 'arms-race', 'rules-for-digits', 'first-classifier', 'capstone']

describeInBrowser('an unedited run, in another time zone and locale', (newPage) => {
  const project = new Project(portable)
  fs.cpSync(path.join(repository, 'lessons'), project.path('lessons'), { recursive: true })
  const open = siteOf(project, newPage)

  async function reproduces(id, over) {
    const page = await open(id, { over, ...abroad })
    const shown = () => page.locator('.outputs > *, [data-key], figure').allTextContents()
    const published = await shown()
    const first = page.locator('.cell', { has: button(page, 'Run') }).first()
    const status = await press(first, 'Run')
    expect(await page.locator('.fault').allInnerTexts()).toEqual([])
    expect(await shown()).toEqual(published)
    expect(status).toBe('Ran. The results are as published.')
    // What the run did not produce would be stale.
    expect(await page.locator('.stale, .changed').count()).toBe(0)
    return page
  }

  test.each(['dates', 'language', 'errors', 'deep/imports', 'bytes'])('gives the built results of %s', (id) =>
    reproduces(id, 'file'),
  )

  test.each(course.flatMap((id) => ['file', 'http'].map((over) => [id, over])))(
    "gives the snapshot's values of %s over %s",
    async (name, over) => {
      const page = await reproduces(`intro-to-ai/${name}`, over)
      const values = await page
        .locator('[data-key]:not([data-spec])')
        .evaluateAll((all) => all.map((value) => [value.dataset.key, value.textContent]))
      expect(values.length).toBeGreaterThan(0)
      expect(project.values(`intro-to-ai/${name}`)).toMatchObject(Object.fromEntries(values))
    },
  )

  test('an edit is told what only the build can do', async () => {
    const page = await open('language')
    const second = page.locator('.cell').nth(1)
    await runEdited(second, 'namespace Shapes { export const sides = 5 }')
    expect(await second.locator('.fault').innerText()).toMatch(/runs here only as it was published/)
    await runEdited(second, "import fs from 'node:fs'")
    expect(await second.locator('.fault').innerText()).toMatch(/node:fs cannot be imported here/)
  })

  /** Opens a lesson. `since` gives the files that were fetched since it was last called, and their weight gzipped. */
  async function weighed(name) {
    const fetched = []
    const prepare = (page) =>
      page.on('request', (request) => fetched.push(request.url().split('?')[0].split('/a/b/')[1]))
    const page = await open(`intro-to-ai/${name}`, { over: 'http', prepare })
    function since() {
      const files = fetched.splice(0).filter((file) => file && !file.endsWith('icon.svg'))
      const texts = files.map((file) =>
        project.read(`site/${file}`).replace(/(?<=data-figure[^>]*>)<svg.*?<\/svg>/gs, ''),
      )
      return {
        names: files.map((file) => path.basename(file)).sort(),
        size: texts.reduce((sum, text) => sum + gzipSync(text).length, 0),
      }
    }
    return { page, since }
  }

  test.each(course)(
    '%s is at most 24 kB before a click, with its folded code but without its figures',
    async (name) => {
      const { page, since } = await weighed(name)
      expect(page.workers()).toEqual([])
      expect(since().size).toBeLessThanOrEqual(24_000)
    },
  )

  test('the first Run without figures fetches at most 130 kB, and the editor waits for Edit', async () => {
    const { page, since } = await weighed('capstone')
    const first = page.locator('.cell', { has: button(page, 'Run') }).first()
    since()
    await press(first, 'Run')
    const run = since()
    expect(run.names).toEqual(['capstone.run.js', 'engine.js', 'live.css', 'live.js'])
    expect(run.size).toBeLessThanOrEqual(130_000)
    await press(first, 'Edit')
    expect(since().names).toEqual(['editor.js'])
  })
})
