// Stands in for the project's folder, as if that were the root of a file system.

import type { Surroundings } from '../../learner/program.ts'
import { UserError } from '../../shared/user-error.ts'
import type { Module } from '../compile/runtime.ts'
import type { Loaders, ModuleHost } from '../node/protocol.ts'
import { evaluate } from './scripts.ts'

/** What `target` means in the folder of `file`. */
function resolve(file: string, target: string): string {
  const steps = target.startsWith('/') ? [] : file.split('/').slice(0, -1)
  for (const step of target.split(/[/\\]/)) {
    if (step === '..') steps.pop()
    else if (step !== '' && step !== '.') steps.push(step)
  }
  return steps.join('/')
}

export function metaOf(file: string): ImportMeta {
  const url = `file:///${encodeURI(file)}`
  return {
    url,
    filename: `/${file}`,
    dirname: `/${resolve(file, '.')}`,
    resolve: (target) => new URL(target, url).href,
  }
}

export function dataReader({ file, data }: Surroundings): (path: string) => Promise<Uint8Array> {
  const files = new Map(data.map(([name, ...stored]) => [name, stored]))
  return async (path) => {
    const [content, encoding] = files.get(resolve(file, path)) ?? []
    if (content !== undefined) {
      return encoding ? Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)) : new TextEncoder().encode(content)
    }
    const names = data.map(([name]) => `\`${name.replace(`${resolve(file, '.')}/`, '')}\``).join(', ')
    throw new UserError(
      `\`${path}\` cannot be read: there is no such file.`,
      names ? `This page has only the lesson's own data: ${names}.` : 'This lesson has no data files.',
    )
  }
}

export function importer({ file, modules }: Surroundings, kit: () => object): (specifier: string) => Promise<Module> {
  const keyOf = (specifier: string, from = file): string =>
    /^[./]/.test(specifier) ? `/${resolve(from, specifier)}` : specifier
  let loaders: Map<string, Loaders[string]> | undefined

  function unavailable(specifier: string): never {
    throw new UserError(
      `\`${specifier}\` cannot be imported here.`,
      'This page has only the files and packages that the lesson itself imports.',
    )
  }

  function load(): Map<string, Loaders[string]> {
    const host: Record<keyof ModuleHost, unknown> = {
      kit: kit(),
      builtin: unavailable,
      meta: metaOf,
      require: () => unavailable,
      importFrom: (from: string) => (specifier: string) => importFrom(String(specifier), from),
    }
    const found = modules
      ? evaluate<(...given: unknown[]) => Loaders>(modules.code, 'showwork:modules')(host, unavailable)
      : {}
    return new Map(Object.entries(found).map(([specifier, loader]) => [keyOf(specifier), loader]))
  }

  async function importFrom(specifier: string, from: string): Promise<Module> {
    if (specifier === 'showwork') return kit() as Module
    const key = keyOf(specifier.startsWith('file://') ? decodeURI(specifier.slice('file://'.length)) : specifier, from)
    const failure = modules?.failures.find(([failed]) => keyOf(failed) === key)?.[1]
    if (failure) throw new UserError(failure.message, failure.remedy)
    loaders ??= load()
    return await (loaders.get(key) ?? unavailable(specifier))()
  }

  return (specifier) => importFrom(specifier, file)
}
