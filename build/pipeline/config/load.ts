import { readFileSync } from 'node:fs'
import path from 'node:path'
import { runInThisContext } from 'node:vm'
import type { Module } from '../../executor/compile/runtime.ts'
import { type ModuleHome, Modules } from '../../executor/modules.ts'
import { inAuthorsFiles } from '../../executor/node/bundler.ts'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import { nodeHome, withoutFileUrl } from '../../executor/node/module-home.ts'
import { CommandError } from '../../shared/command-error.ts'
import { error, type Place } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import { projectPath } from '../../shared/paths.ts'
import type { Cache } from '../cache/cache.ts'
import type { Fingerprints } from '../cache/fingerprints.ts'
import { checkConfig } from './check.ts'
import { type Config, defineConfig } from './config.ts'
import { configFiles, findConfig } from './find.ts'

export interface LoadedConfig {
  config: Config
  configFile?: string
  configInputs: Input[]
  /** Plugins run in the command's process, where reads of files are not tracked, so what they rendered is never reused. */
  hasPlugins: boolean
}

/** A config that does not load. Changing or creating one of `inputs` may fix it, so `dev` watches them. */
export class ConfigError extends CommandError {
  readonly inputs: Input[]

  constructor({ diagnostics }: CommandError, inputs: Input[]) {
    super(...diagnostics)
    this.inputs = inputs
  }
}

/** Only the compiled config is cached. It is evaluated on every build, since it may read the environment. */
export async function loadConfig(root: string, cache: Cache, fingerprints: Fingerprints): Promise<LoadedConfig> {
  const file = findConfig(root)
  const candidates = configFiles.map((name) => fingerprints.input('exists', name))
  if (!file) return { config: {}, configInputs: candidates, hasPlugins: false }
  const bundle = await compiled(file, root, cache, fingerprints)
  try {
    const placeOf = (...keys: string[]): Place => placeOfKey(root, file, ...keys)
    const config = checkConfig(await evaluate(bundle, file, root), placeOf)
    config.strings &&= (await import('../../strings/check.ts')).checkStrings(config.strings, placeOf)
    if (config.macros) {
      const { checkMacros } = await import('./macros.ts')
      await checkMacros(config, readFileSync(path.join(root, file), 'utf8'), placeOf, cache)
    }
    // That plugin reads the same spellings, and has styles that we lack.
    if (Object.keys(bundle.sources).some((source) => installedPackageOf(source)?.name === 'rehype-citation'))
      config.bibliography ??= false
    const hasPlugins = Boolean(config.remarkPlugins?.length || config.rehypePlugins?.length)
    return { config, configFile: file, configInputs: [...candidates, ...bundle.inputs], hasPlugins }
  } catch (thrown) {
    throw thrown instanceof CommandError ? new ConfigError(thrown, bundle.inputs) : thrown
  }
}

async function compiled(file: string, root: string, cache: Cache, fingerprints: Fingerprints): Promise<Bundled> {
  const cached = cache.read<Bundled>(file)
  if (cached && !fingerprints.firstChanged(cached.inputs)) return cached
  const { bundleModules } = await import('../../executor/node/bundling/bundle.ts')
  const bundle = await bundleModules([`./${file}`], [root], root, 'node')
  cache.write(file, bundle)
  return bundle
}

async function evaluate(bundle: Bundled, file: string, root: string): Promise<unknown> {
  const cause = bundle.errors[0]?.[1]
  if (cause) {
    const { message, remedy, frames: [frame = { file }] = [] } = cause
    const place = { ...frame, file: projectPath(root, path.resolve(root, frame.file)) }
    throw new CommandError(error('config', place, message, remedy))
  }
  const node = nodeHome(root)
  const home: ModuleHome = {
    ...node,
    kit: () => ({ defineConfig }),
    importUnbundled: (specifier, importer) => node.require(importer)(withoutFileUrl(specifier)) as Module,
  }
  const modules = new Modules(home, file, {
    evaluate: (api) => runInThisContext(bundle.code, { filename: bundle.id })(api, node.require(file)),
  })
  try {
    return await (await modules.import(`./${file}`)).default
  } catch (thrown) {
    const calls = [...String((thrown as Error)?.stack).matchAll(new RegExp(`${bundle.id}:(\\d+):(\\d+)`, 'g'))]
    const frames = calls.map(([, line, column]) => ({ file: bundle.id, line: Number(line), column: Number(column) }))
    const [place = { file }] = await inAuthorsFiles(frames, [bundle], root)
    throw new CommandError(error('config', place as Place, `The config threw ${thrown}`, 'Fix the code at this place.'))
  }
}

/** Where the config's source has the last of `keys` as a property, found by a text search for each after the one before. */
export function placeOfKey(root: string, file: string, ...keys: string[]): Place {
  const source = readFileSync(path.join(root, file), 'utf8')
  let place: Place = { file }
  let from = 0
  for (const key of keys) {
    const word = new RegExp(`(?<![\\w$-])${key.replace(/\W/g, '.')}(?=['"]?[ \\t]*[:,}]|[ \\t]+default)`, 'g')
    word.lastIndex = from
    const found = word.exec(source)
    if (!found) break
    from = word.lastIndex
    const lines = source.slice(0, found.index).split('\n')
    place = { file, line: lines.length, column: (lines.at(-1) as string).length + 1, length: key.length }
  }
  return place
}
