import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe } from 'vitest'

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe']
const onPath = (process.env.PATH ?? '').split(path.delimiter).flatMap((dir) => names.map((n) => path.join(dir, n)))

export const browserPath = process.env.SHOWWORK_BROWSER || onPath.find((file) => fs.existsSync(file))

export const launchBrowser = () => chromium.launch({ executablePath: browserPath })

/** A `describe` whose tests need Chromium. `define` gets a function that opens a page in a fresh context. */
export function describeInBrowser(title, define) {
  if (!browserPath) {
    const advice = 'No Chromium was found. Install it (apt-get install chromium), or set SHOWWORK_BROWSER to its path.'
    if (process.env.CI === 'true') throw new Error(advice)
    process.stderr.write(`Skipped "${title}". ${advice}\n`)
  }
  describe.skipIf(!browserPath)(title, () => {
    let browser = null
    beforeAll(async () => {
      browser = await launchBrowser()
    })
    afterAll(() => browser?.close())
    define(async (options = {}) => (await browser.newContext(options)).newPage())
  })
}
