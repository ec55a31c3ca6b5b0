// Stands in for the project's folder, as if that were the root of a file system.
import { Mistake } from '../../diagnostic/mistake.ts'
import { type Lower, toJavaScript } from '../../executor/compile/javascript.ts'
import type { Module } from '../../executor/compile/runtime.ts'
import type { Loaders, ModuleHost } from '../../executor/host/protocol.ts'
import type { Surroundings } from '../program.ts'
import { noMap } from './erased.ts'

// biome-ignore lint/security/noGlobalEval: running the reader's code is this worker's whole job
const globalEval = globalThis.eval

export function evaluate<Value>(code: string, name: string): Value {
  return globalEval(`${code}\n//# sourceURL=${name}`)
}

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
  const texts = new Map(data)
  return async (path) => {
    const text = texts.get(resolve(file, path))
    if (text !== undefined) return new TextEncoder().encode(text)
    const names = data.map(([name]) => `\`${name.replace(`${resolve(file, '.')}/`, '')}\``).join(', ')
    throw new Mistake(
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
    throw new Mistake(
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
    if (failure) throw new Mistake(failure.message, failure.remedy)
    loaders ??= load()
    return await (loaders.get(key) ?? unavailable(specifier))()
  }

  return (specifier) => importFrom(specifier, file)
}

/** A page has no full compiler, only its answers for the published cells. */
export function lowering({ lowered }: Surroundings): Lower {
  const answers = new Map(lowered)
  return (code) => {
    const answer = answers.get(code)
    if (answer) return answer
    const beyond = /^[ \t]*(?:@\w|(?:export |declare )*(?:namespace|module) [\w.]+ *\{|(?:await )?using \w+ *=)/m.exec(
      code,
    )
    if (beyond) {
      return {
        message: 'A cell with a namespace, a decorator or `using` runs here only as it was published.',
        remedy: 'Reset this cell, or write it without them.',
        line: code.slice(0, beyond.index).split('\n').length,
        column: 1,
      }
    }
    const erased = toJavaScript(code)
    return 'message' in erased ? erased : { code: erased.code, map: JSON.stringify(noMap) }
  }
}

/** The few of Node's globals that mean the same in a browser. The build refuses a lesson that uses more. */
export function nodeBasics(print: (text: string) => void): object {
  const stream = {
    write(chunk: string | Uint8Array): boolean {
      print(typeof chunk === 'string' ? chunk : new TextDecoder().decode(chunk))
      return true
    },
  }
  const nextTick = (callback: (...values: unknown[]) => void, ...values: unknown[]): void =>
    queueMicrotask(() => callback(...values))
  return {
    global: globalThis,
    process: { env: {}, argv: [], versions: {}, browser: true, stdout: stream, stderr: stream, nextTick },
    setImmediate: (callback: () => void, ...values: unknown[]) => setTimeout(callback, 0, ...values),
    clearImmediate: (timer: number) => clearTimeout(timer),
  }
}
