import { readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import type { PluggableList } from 'unified'
import { type Diagnostic, error } from '../diagnostic/diagnostic.ts'
import { isMistake, Mistake } from '../diagnostic/mistake.ts'
import { digest } from '../executor/host/inputs.ts'
import { decodeText } from '../executor/kit/text.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { parseLesson } from '../lesson/parse.ts'
import type { Project } from './project.ts'

export const largestLesson = 5_000_000

export interface ReadLesson {
  /** Unset if the file cannot be read as text. */
  lesson?: Lesson
  /** Of the bytes that were read. */
  digest: string
  diagnostics: Diagnostic[]
}

export async function readLesson({ root, defaults, config }: Project, file: string): Promise<ReadLesson> {
  let bytes: Buffer
  let text: string
  try {
    bytes = readBytes(path.join(root, file))
    text = decodeText(bytes, path.basename(file))
  } catch (thrown) {
    const { message, remedy } = isMistake(thrown) ? thrown : unreadable(thrown)
    return { digest: '', diagnostics: [error({ file }, message, remedy)] }
  }
  const remarkPlugins = config.remarkPlugins as PluggableList | undefined
  return { ...(await parseLesson(file, text, { defaults, remarkPlugins, root })), digest: digest(bytes) }
}

function readBytes(file: string): Buffer {
  const stats = statSync(file)
  if (!stats.isFile())
    throw new Mistake('This lesson is not an ordinary file.', 'Remove it, or start its name with `_`.')
  if (stats.size <= largestLesson) return readFileSync(file)
  throw new Mistake(
    `This lesson is ${(stats.size / 1e6).toFixed(1)} MB, and the limit is 5 MB.`,
    'Split it, or move its data and images into files beside it. This limit cannot be raised.',
  )
}

function unreadable(thrown: unknown): Mistake {
  const { code } = thrown as NodeJS.ErrnoException
  return new Mistake(`This lesson cannot be read (${code}).`, 'Check its permissions and, if it is a link, its target.')
}
