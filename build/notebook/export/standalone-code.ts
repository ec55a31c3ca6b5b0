import { readFileSync } from 'node:fs'
import path from 'node:path'
import { distFolder } from '../../package/dist.ts'
import { pack } from '../../package/packing.ts'
import type { NotebookRuntime } from './ipynb/setup-cell.ts'

/** An expression: a function of `require`, which returns the exports of the entry that `entries.ts` names. */
export function standaloneCode(name: 'script' | 'kernel' | 'drawing' | 'lessons'): string {
  return readFileSync(path.join(distFolder, 'standalone', `${name}.js`), 'utf8')
}

export function notebookRuntime(draws: boolean): NotebookRuntime {
  return { kit: pack(standaloneCode('kernel')), drawing: draws ? pack(standaloneCode('drawing')) : undefined }
}
