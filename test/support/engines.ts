// Playwright drives only its own builds of Firefox and WebKit, so the suite for all three engines uses WebDriver.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { Builder } from 'selenium-webdriver'
import chrome from 'selenium-webdriver/chrome.js'
import firefox from 'selenium-webdriver/firefox.js'
import { findFreePort } from 'selenium-webdriver/net/portprober.js'
import remote from 'selenium-webdriver/remote/index.js'
import { afterAll, beforeAll, describe } from 'vitest'
import { browserPath, findProgram } from './chromium.mjs'
import { Tab } from './tab.ts'

/** Each `start` gets the paths of its `programs`, and adds to `cleanups` what must be stopped afterwards. */
const engines = {
  Chromium: {
    programs: { chromium: browserPath, chromedriver: findProgram('chromedriver') },
    start({ chromium, chromedriver }, env) {
      const options = new chrome.Options()
        .setChromeBinaryPath(chromium)
        .addArguments('--headless', '--disable-background-networking', '--disable-component-update')
      // Chromium refuses to start as root with its sandbox.
      if (process.getuid?.() === 0) options.addArguments('--no-sandbox')
      return chrome.Driver.createSession(options, new chrome.ServiceBuilder(chromedriver).setEnvironment(env).build())
    },
  },
  Firefox: {
    programs: { firefox: findProgram('firefox-esr', 'firefox'), geckodriver: findProgram('geckodriver') },
    start(programs, env) {
      const options = new firefox.Options()
        .setBinary(programs.firefox)
        .addArguments('--headless')
        // Drivers turn this off, which hides that each file has a storage of its own.
        .setPreference('security.fileuri.strict_origin_policy', true)
      const service = new firefox.ServiceBuilder(programs.geckodriver).setEnvironment(env).build()
      return firefox.Driver.createSession(options, service)
    },
  },
  WebKit: {
    programs: { WebKitWebDriver: findProgram('WebKitWebDriver'), Xvfb: findProgram('Xvfb') },
    async start({ WebKitWebDriver, Xvfb }, env, cleanups) {
      // WebKitGTK has no headless mode.
      const screen = spawn(Xvfb, ['-displayfd', '1', '-screen', '0', '1280x1024x24'], {
        stdio: ['ignore', 'pipe', 'ignore'],
      })
      cleanups.push(() => screen.kill())
      const [display] = await once(screen.stdout, 'data')
      const port = await findFreePort('127.0.0.1')
      const service = new remote.DriverService(WebKitWebDriver, {
        loopback: true,
        port,
        args: [`--port=${port}`],
        env: { ...env, DISPLAY: `:${Number(display)}`, GDK_BACKEND: 'x11', WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
      })
      cleanups.push(() => service.kill())
      return new Builder()
        .usingServer(await service.start())
        .withCapabilities({ browserName: 'MiniBrowser' })
        .build()
    },
  },
}

/** A `describe` for each engine. `define` gets its one `Tab`, which is ready when the tests start, and its name. */
export function describeInEngines(title, define) {
  for (const [engine, { programs, start }] of Object.entries(engines)) {
    const missing = Object.keys(programs).filter((name) => !programs[name])
    if (missing.length > 0) {
      const cause = `It needs ${missing.join(' and ')} on PATH.`
      if (process.env.SHOWWORK_ENGINES === 'all') throw new Error(`"${title}" cannot run in ${engine}. ${cause}`)
      process.stderr.write(`Skipped "${title}" in ${engine}. ${cause}\n`)
    }
    describe.skipIf(missing.length > 0)(`${title} in ${engine}`, () => {
      const tab = new Tab()
      const cleanups = []
      beforeAll(async () => {
        const home = fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-browser-'))
        cleanups.push(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }))
        // Far from UTC, so that a date that consults the reader's zone shows.
        tab.driver = await start(programs, { ...process.env, HOME: home, TZ: 'Asia/Kathmandu' }, cleanups)
        cleanups.push(() => tab.driver.quit())
        await tab.driver.manage().window().setRect({ width: 1280, height: 1000 })
      })
      afterAll(async () => {
        for (const cleanup of cleanups.reverse()) await cleanup()
      })
      define(tab, engine)
    })
  }
}
