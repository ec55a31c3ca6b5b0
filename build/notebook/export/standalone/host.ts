// This folder is compiled into exported scripts and notebooks, and runs there under Node or Deno.
import fs from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { format } from 'node:util'
import { useEnglish } from '../../../executor/english.ts'
import type { Host } from '../../../executor/host.ts'
import type { Drawing } from '../../../executor/kit/kit.ts'
import { type BundleFunction, type ModuleHome, Modules } from '../../../executor/modules.ts'
import { namespaceOf, nodeHome } from '../../../executor/node/module-home.ts'
import type { CarriedFiles } from '../../description.ts'

/** What an exported file holds beside the lesson's cells. */
export interface Embedded {
  carried: Omit<CarriedFiles, 'modules'>
  modules?: BundleFunction
  drawing?: Drawing
}

/** Gives the process a build's time zone and locale, and moves it to a folder that has the lesson's files. */
export function exportHost({ carried, modules, drawing }: Embedded, kit: () => object): Host {
  process.env.TZ = 'UTC'
  if (new Intl.NumberFormat().resolvedOptions().locale !== 'en-US') useEnglish()

  const start = process.cwd()
  const hasFiles = Object.keys({ ...carried.files, ...carried.seen }).length > 0
  const root = hasFiles ? unpackFiles(carried) : start
  const file = hasFiles ? carried.file : path.basename(carried.file)
  process.chdir(path.join(root, path.dirname(file)))
  const require = createRequire(path.join(start, 'index.js'))

  /** A file that the lesson did not bring may be the reader's own. */
  function locate(name: string, importer: string): string {
    const brought = path.resolve(root, path.dirname(importer), name)
    return fs.existsSync(brought) ? brought : path.resolve(start, name)
  }

  const home: ModuleHome = {
    ...nodeHome(root),
    kit,
    importUnbundled(specifier, importer) {
      if (isBuiltin(specifier)) return namespaceOf(require(specifier))
      return import(specifier.startsWith('.') ? pathToFileURL(locate(specifier, importer)).href : specifier)
    },
  }
  return {
    variation: 0,
    format,
    modules: new Modules(home, file, modules && { evaluate: (api) => modules(api, require) }),
    readBytes: async (name) => fs.readFileSync(locate(name, file)),
    drawing() {
      if (drawing) return drawing
      throw new Error('The lesson drew nothing, so it was exported without `Plot` and `figure`.')
    },
    abort(error) {
      throw error
    },
  }
}

/** A temporary folder stands for the project, so that nothing of the reader's is overwritten. */
function unpackFiles({ file, files, seen }: Omit<CarriedFiles, 'modules'>): string {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-')))
  process.once('exit', () => {
    process.chdir(os.tmpdir())
    fs.rmSync(root, { recursive: true, force: true })
  })
  function write(name: string, content: Uint8Array | undefined): void {
    fs.mkdirSync(path.join(root, content ? path.dirname(name) : name), { recursive: true })
    if (content) fs.writeFileSync(path.join(root, name), content)
  }
  write(path.dirname(file), undefined)
  for (const [name, size] of Object.entries(seen)) write(name, size === 'folder' ? undefined : new Uint8Array(size))
  for (const [name, data] of Object.entries(files)) write(name, Buffer.from(data, 'base64'))
  return root
}
