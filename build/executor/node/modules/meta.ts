import { createRequire } from 'node:module'
import path from 'node:path'
import { pathToFileURL } from 'node:url'

/** `import.meta` for a file that Node did not load itself. */
export function metaFor(filename: string): ImportMeta {
  const url = pathToFileURL(filename).href
  function resolve(specifier: string): string {
    if (/^(?:\.{0,2}\/|\w+:)/.test(specifier)) return new URL(specifier, url).href
    return pathToFileURL(createRequire(filename).resolve(specifier)).href
  }
  return { url, filename, dirname: path.dirname(filename), resolve }
}
