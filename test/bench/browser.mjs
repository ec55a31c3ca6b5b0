// What a reader waits for in Chromium: search.
import { pathToFileURL } from 'node:url'
import { launchBrowser } from '../support/chromium.mjs'
import { courseOf } from './lessons.mjs'
import { folderWith, shown } from './support.mjs'

const browser = await launchBrowser()

async function seconds(work) {
  const start = performance.now()
  await work()
  return (performance.now() - start) / 1000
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
}
await browser.close()
