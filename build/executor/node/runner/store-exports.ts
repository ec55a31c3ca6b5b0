import { isUserError } from '../../../shared/user-error.ts'
import type { Exports, ExportTarget } from '../../sharing.ts'
import { mostPackedMegabytes, type Packed } from '../../values/packed.ts'
import { digestsOf, writeExportFile } from '../export-file.ts'
import { packIsolated } from '../packing/pack-isolated.ts'

/** What is kept of a value that no lesson imports yet, so that the first import need not run this one again. */
const mostUnimportedBytes = 4_000_000
const bytesPerObject = 200

class TooLarge extends Error {}

/** Each export gets a file of its own, so that an importer reads no more than it needs, unless they share objects. */
export function storeExports(values: Map<string, unknown>, { folder, isImported }: ExportTarget): Exports {
  const exports: Exports = Object.create(null)
  const alone = new Map<string, Packed>()
  const groups = new Groups()
  for (const [name, value] of values) {
    const spend = isImported ? undefined : budget()
    const packed = tryToPack(name, value, (object) => {
      spend?.(object)
      if (values.size > 1) groups.note(name, object)
    })
    if (typeof packed === 'object') alone.set(name, packed)
    else exports[name] = { refusal: packed }
  }
  for (const names of groups.of([...alone.keys()])) {
    const variables = Object.fromEntries(names.map((name) => [name, values.get(name)]))
    const only = names.length === 1 ? alone.get(names[0] as string) : undefined
    const packed = only ?? packIsolated(variables).packed
    const { ofFile, ofValues } = digestsOf(packed)
    const file = writeExportFile(folder, packed, ofFile)
    for (const name of names)
      exports[name] = { file, digest: only ? ofValues : digestsOf(alone.get(name) as Packed).ofValues }
  }
  return exports
}

/** Or else why it is not data, or nothing if it is over its budget. */
function tryToPack(name: string, value: unknown, visit: (object: object) => void): Packed | string | undefined {
  try {
    const { packed, refused } = packIsolated({ [name]: value }, visit)
    const refusal = refused.get(name)
    if (!refusal) return packed
    return `${refusal.path === name ? 'it' : `\`${refusal.path}\``} is ${refusal.what}`
  } catch (thrown) {
    if (thrown instanceof TooLarge) return undefined
    // A proxy can throw anything, and an export that nobody imports must not fail its lesson.
    return isUserError(thrown) ? `it takes more than ${mostPackedMegabytes} MB` : 'reading it throws an error'
  }
}

function budget(): (object: object) => void {
  let left = mostUnimportedBytes
  return (object) => {
    const { byteLength = 0 } = object instanceof ArrayBuffer ? object : {}
    const items = Array.isArray(object)
      ? object.length
      : object instanceof Map || object instanceof Set
        ? object.size
        : 0
    left -= bytesPerObject + byteLength + 8 * items
    if (left < 0) throw new TooLarge()
  }
}

/** Sorts names into groups, none of which shares an object with another. */
class Groups {
  readonly #owners = new Map<object, string>()
  readonly #parents = new Map<string, string>()

  note(name: string, object: object): void {
    const owner = this.#owners.get(object)
    if (owner === undefined) this.#owners.set(object, name)
    else if (this.#rootOf(owner) !== this.#rootOf(name)) this.#parents.set(this.#rootOf(name), this.#rootOf(owner))
  }

  of(names: string[]): string[][] {
    const roots = new Set(names.map((name) => this.#rootOf(name)))
    return [...roots].map((root) => names.filter((name) => this.#rootOf(name) === root).sort())
  }

  #rootOf(name: string): string {
    const parent = this.#parents.get(name)
    return parent === undefined ? name : this.#rootOf(parent)
  }
}
