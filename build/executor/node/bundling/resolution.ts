import path from 'node:path'
import type { InputLog } from '../../../shared/inputs.ts'
import { ancestorsOf } from '../../../shared/paths.ts'
import { isPath } from '../module-home.ts'

const extensions = ['.ts', '.tsx', '.js', '.jsx', '.json', '.node']
/** Under Yarn Plug'n'Play these say where each package is, and there is no `node_modules`. */
const plugAndPlayManifests = ['.pnp.cjs', '.pnp.js', '.pnp.data.json']

export const isManifest = (file: string): boolean =>
  ['package.json', ...plugAndPlayManifests].includes(path.basename(file))

export const packageNameOf = (specifier: string): string =>
  specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')

/**
 * Notes every path whose creation or removal could make `specifier` mean another file: the files that it could name, the
 * folders that could hold its package, and the `package.json` files that affect resolution.
 */
export function noteResolution(log: InputLog, specifier: string, folder: string, found?: string): void {
  if (isPath(specifier)) noteCandidates(log, path.resolve(folder, specifier), found)
  else notePackage(log, specifier, folder, found)
  if (found) noteScope(log, path.dirname(found))
}

function noteCandidates(log: InputLog, target: string, found: string | undefined): void {
  if (target === found) return void log.file('link', target)
  const swapped = target.replace(/\.([cm]?)js$/, '.$1ts')
  for (const file of [target, swapped, ...extensions.map((extension) => target + extension)]) log.file('link', file)
  if (log.file('exists', target) !== 'folder') return
  log.file('content', path.join(target, 'package.json'))
  for (const extension of extensions) log.file('link', path.join(target, `index${extension}`))
}

function notePackage(log: InputLog, specifier: string, folder: string, found: string | undefined): void {
  noteScope(log, folder)
  for (const ancestor of ancestorsOf(folder)) {
    for (const manifest of plugAndPlayManifests) log.file('content', path.join(ancestor, manifest))
    const home = path.join(ancestor, 'node_modules', packageNameOf(specifier))
    if (log.file('link', home) === 'missing') continue
    noteCandidates(log, path.join(ancestor, 'node_modules', specifier), found)
    log.file('content', path.join(home, 'package.json'))
    return
  }
}

/** The nearest `package.json` decides a file's module format, and what `#names` mean in it. */
function noteScope(log: InputLog, folder: string): void {
  for (const ancestor of ancestorsOf(folder)) {
    if (log.file('content', path.join(ancestor, 'package.json')) !== 'missing') return
  }
}
