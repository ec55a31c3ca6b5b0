import { readFileSync } from 'node:fs'
import path from 'node:path'

/** The installed package's `dist/`. Bundles have `import.meta.dirname` set so that this holds for them too. */
export const distFolder: string = path.resolve(import.meta.dirname, '../../dist')

/** The licences of the theme's scripts, and of those that only a site with interactive lessons has. */
export const noticeFiles = { theme: 'LICENSES.txt', interactive: 'LICENSES-interactive.txt' }

/** A compiled script or style sheet that `scripts/entries.ts` names. */
export function browserFile(name: string): string {
  return readFileSync(path.join(distFolder, 'browser', name), 'utf8')
}

/** A hash of Showwork's compiled code. */
export function engineId(): string {
  return readFileSync(path.join(distFolder, 'engine-id'), 'utf8')
}
