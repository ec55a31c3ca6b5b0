// The published data and modules stand in for the project's folder, as if that were the root of a file system.
import { UserError } from '../../shared/user-error.ts'
import { type Bundle, type BundleFunction, type ModuleHome, Modules } from '../modules.ts'
import { fromBase64 } from '../values/packed.ts'
import { page } from './page.ts'
import { evaluate } from './scripts.ts'

const utf8 = new TextEncoder()
/** By path. Only the kit sees these bytes, so no lesson can change them. */
const decoded = new Map<string, Uint8Array>()
/** Each call of it makes new instances of the modules. */
let bundleFunction: BundleFunction | undefined

/** The project's path for `target`, which starts from the folder of `file`. */
function resolvePath(file: string, target: string): string {
  const steps = target.startsWith('/') ? [] : file.split('/').slice(0, -1)
  for (const step of target.split(/[/\\]/)) {
    if (step === '..') steps.pop()
    else if (step !== '' && step !== '.') steps.push(step)
  }
  return steps.join('/')
}

export async function readBytes(path: string): Promise<Uint8Array> {
  const { file, data } = page.files
  const target = resolvePath(file, path)
  const [, content, encoding] = data.find(([name]) => name === target) ?? []
  if (content !== undefined) {
    const bytes = decoded.get(target) ?? (encoding ? new Uint8Array(fromBase64(content)) : utf8.encode(content))
    decoded.set(target, bytes)
    return bytes
  }
  const names = data.map(([name]) => `\`${name.replace(`${resolvePath(file, '.')}/`, '')}\``).join(', ')
  throw new UserError(
    `\`${path}\` cannot be read: there is no such file.`,
    names ? `This page has only the lesson's own data: ${names}.` : 'This lesson has no data files.',
  )
}

export function publishedModules(kit: () => object): Modules {
  const { file, modules } = page.files
  const bundle: Bundle | undefined = modules && {
    evaluate(api) {
      bundleFunction ??= evaluate<BundleFunction>(modules.code, 'showwork:modules')
      return bundleFunction(api, unavailable)
    },
    errors: modules.errors,
  }
  return new Modules({ ...browserHome, kit }, file, bundle)
}

const browserHome: Omit<ModuleHome, 'kit'> = {
  builtin: unavailable,
  require: () => unavailable,
  importUnbundled: unavailable,
  resolve(given, importer) {
    const specifier = given.startsWith('file://') ? decodeURI(given.slice('file://'.length)) : given
    return /^[./]/.test(specifier) ? `/${resolvePath(importer, specifier)}` : specifier
  },
  meta(file) {
    const url = `file:///${encodeURI(file)}`
    const resolve = (target: string): string => new URL(target, url).href
    return { url, filename: `/${file}`, dirname: `/${resolvePath(file, '.')}`, resolve }
  },
}

function unavailable(specifier: string): never {
  const remedy = 'This page has only the files and packages that the lesson itself imports.'
  throw new UserError(`\`${specifier}\` cannot be imported here.`, remedy)
}
