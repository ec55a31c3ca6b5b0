import { pathToFileURL } from 'node:url'
import axe from 'axe-core'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { frontMatter, lesson } from '../support/markdown.ts'
import { serve } from '../theme/school.ts'

export const interactive = (...blocks) => lesson(frontMatter('interactive: true'), ...blocks)
export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const soon = (get) => expect.poll(get, { timeout: 20_000, interval: 25 })
export const statusOf = (cell) => cell.locator('.actions .status').innerText()
export const valueText = (page, key) => page.locator(`[data-key="${key}"]`).first().textContent()

/** Builds and serves a project. The function that it returns opens a page, and any uncaught error there fails the test. */
export function siteOf(project, newPage) {
  const pages = []
  const errors = []
  let server = null
  beforeAll(async () => {
    project.build()
    server = await serve(project.path('site'), '/a/b/')
  })
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.context().close()))
    expect(errors.splice(0)).toEqual([])
  })
  afterAll(() => server?.close())
  return async (id, { over = 'file', prepare = () => {}, ...options } = {}) => {
    const page = await newPage(options)
    pages.push(page)
    page.on('pageerror', (error) => errors.push(error.stack))
    await prepare(page)
    await page.goto(`${over === 'http' ? server.url : `${pathToFileURL(project.path('site'))}/`}${id}.html`)
    return page
  }
}

/** Presses a button, and returns the status once the cell is at rest again. */
export async function press(cell, name) {
  await button(cell, name).click()
  return settled(cell)
}

export async function settled(cell) {
  await cell.locator('[aria-busy]').waitFor({ state: 'detached' })
  return statusOf(cell)
}

export async function edit(cell, code) {
  await press(cell, 'Edit')
  await cell.page().keyboard.press('ControlOrMeta+a')
  await cell.page().keyboard.insertText(code)
}

export async function runEdited(cell, code) {
  await edit(cell, code)
  return press(cell, 'Run')
}

export async function violations(page) {
  await page.evaluate(axe.source)
  const results = await page.evaluate(() => window.axe.run({ preload: false }))
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
}
