import { afterAll, beforeAll, describe } from 'vitest'
import { browserPath, launchBrowser } from './chromium.mjs'

/** A `describe` whose tests need Chromium. `define` gets a function that opens a page in a fresh context. */
export function describeInBrowser(title, define) {
  if (!browserPath) {
    const advice = 'No Chromium was found. Install it (apt-get install chromium), or set SHOWWORK_BROWSER to its path.'
    if (process.env.CI === 'true' || process.env.SHOWWORK_ENGINES === 'all') throw new Error(advice)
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
