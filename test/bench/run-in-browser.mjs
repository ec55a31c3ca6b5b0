// Times a light lesson's Run in Chromium, from the click until the page has all its results.
// Usage, after `npm run compile`: node test/bench/run-in-browser.mjs [path to Chromium]
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import os from 'node:os'
import path from 'node:path'
import { lookup } from 'mrmime'
import { chromium } from 'playwright-core'

const repository = path.resolve(import.meta.dirname, '../..')
const lesson = 'intro-to-ai/teach-a-filter'
const [visits, runsPerVisit] = [7, 5]

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-bench-'))
fs.cpSync(path.join(repository, 'lessons'), path.join(root, 'lessons'), { recursive: true })
execFileSync(process.execPath, [path.join(repository, 'dist/cli.cjs'), 'build'], { cwd: root })
const server = http.createServer((request, response) => {
  const file = path.join(root, 'site', new URL(request.url, 'http://localhost').pathname)
  fs.readFile(file, (error, bytes) =>
    response.writeHead(error ? 404 : 200, { 'content-type': lookup(file) }).end(bytes),
  )
})
await new Promise((listening) => server.listen(0, '127.0.0.1', listening))
const browser = await chromium.launch({
  executablePath: process.argv[2] ?? process.env.SHOWWORK_BROWSER ?? '/usr/bin/chromium',
})

/** Waits first, as a reader would between two presses. */
async function timeRun(page) {
  await page.waitForTimeout(600)
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const start = performance.now()
        const run = document.querySelector('.doRun')
        const ended = () => run.ariaBusy || resolve(performance.now() - start)
        new MutationObserver(ended).observe(run, { attributeFilter: ['aria-busy'] })
        run.click()
      }),
  )
}

const times = { 'first Run (goal 300 ms)': [], 'later Run (goal 50 ms)': [], 'Run after an edit (goal 50 ms)': [] }
const [first, later, edited] = Object.values(times)
for (let visit = 0; visit < visits; visit++) {
  const page = await browser.newPage()
  await page.goto(`http://127.0.0.1:${server.address().port}/${lesson}.html`)
  first.push(await timeRun(page))
  for (let run = 0; run < runsPerVisit; run++) later.push(await timeRun(page))
  await page.locator('.doEdit').first().click()
  await page.locator('.cm-focused').waitFor()
  for (let run = 0; run < runsPerVisit; run++) {
    await page.keyboard.insertText('// An edit\n')
    edited.push(await timeRun(page))
  }
  await page.close()
}
await browser.close()
server.close()
fs.rmSync(root, { recursive: true })

for (const [name, list] of Object.entries(times)) {
  const [least, median, most] = [0, list.length >> 1, -1].map((at) => Math.round(list.sort((a, b) => a - b).at(at)))
  console.log(`${name}: median ${median} ms, from ${least} to ${most}, ${list.length} runs`)
}
