import path from 'node:path'
import { digest } from '../../shared/digest.ts'
import { type Input, isChanging } from '../../shared/inputs.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import { Cache } from './cache.ts'

const shortestList = 30

const isInPackage = (input: Input): boolean =>
  installedPackageOf(path.posix.dirname(input[1])) !== undefined && !isChanging(input)

/**
 * A package can be thousands of inputs, the same for every lesson that imports it. They are stored and checked once, as
 * one input of the kind `packages` that names their list.
 */
export class PackageLists {
  readonly #cache: Cache
  readonly #lists = new Map<string, Input[] | undefined>()

  constructor(cache: Cache) {
    this.#cache = cache
  }

  pack(inputs: Input[]): Input[] {
    const list = inputs.filter(isInPackage)
    if (list.length < shortestList) return inputs
    const name = digest(JSON.stringify(list))
    if (!this.read(name)) this.#cache.write(Cache.nameOf('packages', name), list)
    this.#lists.set(name, list)
    return [...inputs.filter((input) => !isInPackage(input)), ['packages', name, 'unchanged']]
  }

  unpack(inputs: Input[]): Input[] {
    return inputs.flatMap((input) => (input[0] === 'packages' ? (this.read(input[1]) ?? []) : [input]))
  }

  read(name: string): Input[] | undefined {
    if (!this.#lists.has(name)) this.#lists.set(name, this.#cache.read(Cache.nameOf('packages', name)))
    return this.#lists.get(name)
  }
}
