// Compiled on its own too, to go with the data that a page or an export carries.
import { UserError } from '../../shared/user-error.ts'
import type { Module } from '../compile/runtime.ts'
import type { Loaders } from '../modules.ts'
import type { ImportedLesson } from '../sharing.ts'
import { fromText, type Packed, type PackedText } from './packed.ts'
import { unpack } from './unpack.ts'

type Names = Pick<ImportedLesson, 'specifiers' | 'names' | 'withheld'>

/** What importing a lesson gives: one copy of its values for all of a run's cells. */
export function lessonLoaders({ specifiers, names, withheld }: Names, read: () => Packed[]): Loaders {
  let module: Module | undefined
  function make(): Module {
    const values = new Map(read().flatMap((packed) => Object.entries(unpack(packed))))
    const made: Module = Object.create(null)
    for (const name of names) made[name] = values.get(name)
    for (const [name, [message, remedy]] of Object.entries(withheld)) {
      // `await` looks for this name on any module.
      if (name === 'then') continue
      const get = (): never => {
        throw new UserError(message, remedy)
      }
      Object.defineProperty(made, name, { get, enumerable: true })
    }
    return Object.freeze(made)
  }
  const load = async (): Promise<Module> => (module ??= make())
  return Object.fromEntries(specifiers.map((specifier) => [specifier, load]))
}

export type CarriedLesson = Names & { values: PackedText }

export function carriedLoaders(lessons: CarriedLesson[]): Loaders {
  return Object.assign({}, ...lessons.map((lesson) => lessonLoaders(lesson, () => [fromText(lesson.values)])))
}
