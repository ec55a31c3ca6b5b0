// What an author and a reader wait for in Chromium: `dev`'s start and saves, and search.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { launchBrowser } from '../support/chromium.mjs'
import { courseOf, edits } from './lessons.mjs'
import { familyMegabytes } from './memory.mjs'
import { command, folderWith, median, shown } from './support.mjs'

const browser = await launchBrowser()

async function seconds(work) {
  const start = performance.now()
  await work()
  return (performance.now() - start) / 1000
}

async function timeDev(folder, count) {
  const server = spawn(process.execPath, [command, 'dev'], { cwd: folder.root, stdio: ['ignore', 'pipe', 'inherit'] })
  let url = ''
  const start = await seconds(async () => {
    url = `${String(await once(server.stdout, 'data')).match(/http:\S+/)[0]}l0.html`
    await (await fetch(url)).text()
  })
  server.stdout.resume()
  console.log(`dev, ${count} built lessons: first page after ${shown(start)}`)

  const page = await browser.newPage()
  await page.goto(url)
  let saves = 0
  for (const [name, edit] of Object.entries(edits)) {
    const waits = []
    for (let run = 0; run < 21; run++) {
      await setTimeout(300)
      const loaded = page.waitForEvent('domcontentloaded')
      const savedAt = Date.now()
      edit(folder, ++saves)
      await loaded
      const parsedAt = () => performance.timeOrigin + performance.getEntriesByType('navigation')[0].domInteractive
      waits.push(((await page.evaluate(parsedAt)) - savedAt) / 1000)
    }
    console.log(`  a ${name} save is in the page after ${shown(median(waits))}`)
  }
  await page.close()

  const memory = []
  for (let save = 1; save <= 500; save++) {
    edits.cell(folder, ++saves)
    while (!(await (await fetch(url)).text()).match(new RegExp(`NUMBER \\*/(<[^>]*>)*${saves}<`))) await setTimeout(10)
    if (save % 100 === 0) memory.push(Math.round(familyMegabytes(server.pid)))
  }
  console.log(`  MB in all processes after each 100 saves: ${memory.join(', ')}`)
  server.kill()
}

async function timeSearch(folder, count) {
  const page = await browser.newPage()
  await page.goto(pathToFileURL(folder.at('site/l0.html')).href)
  const find = async (words, result) => {
    await page.getByRole('dialog').locator('input').fill(words)
    await page.getByRole('dialog').getByText(result).first().waitFor()
  }
  const first = await seconds(async () => {
    await page.keyboard.press('Control+k')
    await find('battery', 'battery')
  })
  const next = await seconds(() => find(`cup ${count - 1}`, `Cooling cup ${count - 1}`))
  console.log(`search, ${count} lessons: first results after ${shown(first)}, the next search's after ${shown(next)}`)
  await page.close()
}

for (const count of [200, 2000]) {
  const folder = folderWith(courseOf(count))
  folder.showwork('build')
  await timeSearch(folder, count)
  if (count === 200) await timeDev(folder, count)
}
await browser.close()
