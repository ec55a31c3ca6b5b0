// The values that `{{path#key}}` takes from other lessons. Only a lesson that has such a placeholder loads this.
import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { keyTarget } from '../lesson/link-paths.ts'
import { pageUrl } from '../lesson/paths.ts'
import { placeOf } from '../lesson/places.ts'
import type { Reporter } from '../lesson/reporter.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { valuesOf } from './fill.ts'
import { layOut } from './layout.ts'
import { unmarked } from './marks.ts'
import { unknownKeyReporter } from './unknown-keys.ts'
import { recordingCells, type ValueSource } from './value-source.ts'

export interface QuotedLesson {
  lesson: Lesson
  recording: Recording
  /** False for `_prepare.md`. */
  hasPage: boolean
}

/** Why a lesson cannot be quoted. The first placeholder that quotes it gives this a place. */
export type QuoteRefusal = Pick<Diagnostic, 'code' | 'message' | 'remedy' | 'notes'>

/** Takes a file of the project. It gives nothing if that lesson's results are not at hand. */
export type FindQuoted = (file: string) => Promise<QuotedLesson | QuoteRefusal | undefined>

/** By file, the other lessons that `keys` name. They are all asked for at once, so that they can run in parallel. */
export async function quotedSources(
  lesson: Lesson,
  keys: string[],
  reporter: Reporter,
  findQuoted?: FindQuoted,
): Promise<Map<string, ValueSource>> {
  const files = new Set(keys.flatMap((key) => keyTarget(lesson, key).file ?? []))
  const sources = [...files].map(async (file): Promise<[string, ValueSource]> => {
    const found = (await findQuoted?.(file)) ?? { code: 'unknown-key', message: `\`${file}\` has not run.` }
    return [file, 'recording' in found ? sourceOf(found, lesson, reporter) : refusing(found, reporter)]
  })
  return new Map(await Promise.all(sources))
}

function sourceOf({ lesson, recording, hasPage }: QuotedLesson, from: Lesson, reporter: Reporter): ValueSource {
  const values = valuesOf(unmarked(recording))
  const cellOf = recordingCells(layOut(lesson, recording).cells)
  const page = pageUrl(from.id, lesson.id)
  return {
    values,
    traitsOf(key) {
      const { id, options } = cellOf.get(key) ?? {}
      const isVolatile = options?.volatile || undefined
      if (!hasPage) return { within: 'text', isVolatile }
      // A hidden cell has no anchor, but its page still tells a reader where the value is from.
      return { href: id ? `${page}#${encodeURIComponent(id)}` : page, isVolatile }
    },
    reportUnknown: unknownKeyReporter(lesson, values, reporter),
  }
}

function refusing({ code, message, remedy, notes }: QuoteRefusal, reporter: Reporter): ValueSource {
  let isReported = false
  return {
    values: new Map(),
    traitsOf: () => ({}),
    reportUnknown(placeholder) {
      // The cause is the lesson and not the key, so once is enough.
      if (!isReported) reporter.diagnostics.push(error(code, placeOf(reporter, placeholder), message, remedy, notes))
      isReported = true
    },
  }
}
