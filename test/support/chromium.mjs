import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'

/** The first program on PATH that has one of these names. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const files = names.flatMap((name) => [name, `${name}.exe`])
  return folders.flatMap((folder) => files.map((file) => path.join(folder, file))).find((file) => fs.existsSync(file))
}

export const browserPath =
  process.env.SHOWWORK_BROWSER ||
  findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome')

export const launchBrowser = () => chromium.launch({ executablePath: browserPath })
