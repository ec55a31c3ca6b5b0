import { readExportFile } from '../../executor/node/export-file.ts'
import { pick } from '../../executor/node/packing/pack-isolated.ts'
import type { CarriedLesson } from '../../executor/values/lesson-module.ts'
import { type Packed, sizeOf, toText } from '../../executor/values/packed.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { standaloneCode } from '../../notebook/export/standalone-code.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { isUserError } from '../../shared/user-error.ts'
import type { Imports } from '../sharing/imports.ts'

const mostCarriedMegabytes = 100

export interface CarriedImports {
  /** An expression: a `BundleFunction`. */
  code?: string
  diagnostics: Diagnostic[]
}

/** Adds the values that a lesson imports to the `code` of its bundle. Nothing else of those lessons goes with them. */
export function withImportedValues(lesson: Lesson, imports: Imports, code: string | undefined): CarriedImports {
  const lessons = imports.lessons()
  const refuse = (diagnostic: Diagnostic): CarriedImports => ({ diagnostics: [diagnostic] })
  try {
    const packs = lessons.map(({ files, names }) => pick(files.map(readExportFile), names))
    const megabytes = packs.reduce((sum, packed) => sum + sizeOf(packed), 0) / 1e6
    if (megabytes > mostCarriedMegabytes) return refuse(tooLarge(lesson, megabytes))
    const carried = lessons.map(
      ({ specifiers, names }, index): CarriedLesson => ({
        specifiers,
        names,
        withheld: {},
        values: toText(packs[index] as Packed),
      }),
    )
    const loaders = `${standaloneCode('lessons')}().carriedLoaders(${JSON.stringify(carried)})`
    const bundled = code ? `(${code}\n)(api, require)` : '{}'
    return {
      code: `(function (api, require) {return Object.assign(${bundled}, ${loaders})})`,
      diagnostics: [],
    }
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown
    return refuse(error('lesson-import', { file: lesson.file }, thrown.message, thrown.remedy))
  }
}

function tooLarge({ file }: Lesson, megabytes: number): Diagnostic {
  const message = `The values that this lesson imports take ${Math.ceil(megabytes)} MB, and at most ${mostCarriedMegabytes} MB can go with an interactive page or an export.`
  return error('limit', { file }, message, 'Have the other lesson export a sample or a summary too, and import that.')
}
