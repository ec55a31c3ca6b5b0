import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'

const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe']
const onPath = (process.env.PATH ?? '').split(path.delimiter).flatMap((dir) => names.map((n) => path.join(dir, n)))

export const browserPath = process.env.SHOWWORK_BROWSER || onPath.find((file) => fs.existsSync(file))

export const launchBrowser = () => chromium.launch({ executablePath: browserPath })
