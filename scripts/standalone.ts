import { mkdirSync, writeFileSync } from 'node:fs'
import { build, type Metafile } from 'esbuild'
import { asComment, licenceNotices } from '../build/package/licences.ts'

/** Bundles an entry as one expression for Node or Deno: a function of `require`, which returns the entry's exports. */
export async function compileStandalone([name, source]: [string, string]): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    entryPoints: [source],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    platform: 'node',
    target: 'node20.19',
    format: 'cjs',
    mainFields: ['module', 'main'],
    legalComments: 'none',
  })
  const notices = asComment(licenceNotices(Object.keys(metafile.inputs), '.', { own: true }))
  const body = `"use strict";const module = {};${outputFiles[0]?.text}return module.exports`
  mkdirSync('dist/standalone', { recursive: true })
  writeFileSync(`dist/standalone/${name}`, `(function (require) {${body}${notices}})`)
  return metafile
}
