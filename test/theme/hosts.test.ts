import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { lookup } from 'mrmime'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { tea } from '../learner/lessons.ts'
import { button, interactive, press } from '../learner/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { startServe } from '../support/serve.ts'

/** As Netlify and Cloudflare Pages do: a page loses `.html`, and a folder ends with a slash. */
async function startPretty(site, prefix) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost')
    const fileAt = (ending) => path.join(site, decodeURIComponent(pathname).slice(prefix.length) + ending)
    const ending = ['', '.html', '/index.html'].find((end) =>
      fs.statSync(fileAt(end), { throwIfNoEntry: false })?.isFile(),
    )
    if (ending === undefined) return response.writeHead(404).end(fs.readFileSync(path.join(site, '404.html')))
    const location = (pathname.replace(/\/$/, '') + ending).replace(/(index)?\.html$/, '')
    if (location !== pathname) return response.writeHead(308, { location }).end()
    response.writeHead(200, { 'content-type': lookup(fileAt(ending)) }).end(fs.readFileSync(fileAt(ending)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, close: () => server.close() }
}

describeInBrowser('a host that rewrites addresses', (newPage) => {
  const project = new Project({
    'lessons/index.md': '# Home',
    'lessons/drinks/index.md': '# Drinks',
    'lessons/drinks/hot ones/index.md': interactive('# Hot', '![A cup](cup.svg)', '[Brew](tea.md)', cell('1 + 1')),
    'lessons/drinks/hot ones/cup.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    'lessons/drinks/hot ones/tea.md': tea,
  })
  beforeAll(() => void project.build())

  async function follow(page, name, title) {
    await page.locator('main').getByRole('link', { name }).first().click()
    await page.locator('h1', { hasText: title }).waitFor()
    await page.waitForLoadState()
    expect(await page.locator('h1').evaluate((h1) => getComputedStyle(h1).fontWeight)).toBe('400')
  }

  async function goToTea(page, url) {
    await page.goto(`${url}index.html`)
    await follow(page, 'Drinks', 'Drinks')
    await follow(page, 'Hot', 'Hot')
    expect(await page.getByRole('img').evaluate((image) => image.naturalWidth)).toBe(9)
    await follow(page, 'Brew', 'Tea for 4')
  }

  describe.each([
    ['serve', '/', startServe, true],
    ['serve', '/a/b/', startServe, false],
    ['serve without last slashes', '/a/b/', (...where) => startServe(...where, { trailingSlash: false }), false],
    ['serve with last slashes', '/a/b/', (...where) => startServe(...where, { trailingSlash: true }), false],
    ['a host of pretty addresses', '/a/b/', startPretty, true],
  ])('%s, under %s', (_, prefix, start, worksWithoutScript) => {
    let host = null
    beforeAll(async () => {
      host = await start(project.path('site'), prefix)
    })
    afterAll(() => host?.close())

    test('keeps links, styles, Run, saved work, search and the way home from a missing page', async () => {
      const page = await newPage()
      await goToTea(page, host.url)
      expect(await press(page.locator('#order'), 'Run')).toBe('Ran. The results are as published.')
      await button(page, 'Mark as done').click()
      await page.goBack()
      await page.reload()
      expect(await page.locator('main a:has(.tick)').allInnerTexts()).toEqual(['Tea for 4 ✓'])
      expect(await press(page.locator('.cell'), 'Run')).toBe('Ran. The results are as published.')
      await button(page, 'Search').click()
      await page.getByRole('searchbox').fill('cooling')
      await page.locator('dialog a').click()
      await page.locator('#cooling:target').waitFor()
      await page.goto(`${host.url}drinks/gone/page`)
      await page.locator(`a.more[href="${host.url}index.html"]`).click()
      await page.locator('h1', { hasText: 'Home' }).waitFor()
    })

    if (worksWithoutScript) {
      test('keeps links and styles without script', async () => {
        const page = await newPage({ javaScriptEnabled: false })
        await goToTea(page, host.url)
        await follow(page, 'Drinks', 'Drinks')
      })
    }
  })
})
