import { readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { decodeText } from '../executor/kit/text.ts'
import { readFrontMatter } from '../lesson/front-matter.ts'
import { cleanSource } from '../lesson/reading.ts'
import { isUserError, UserError } from '../shared/user-error.ts'

export const largestLesson = 5_000_000

export interface LessonText {
  bytes: Buffer
  text: string
}

/** Throws a `UserError` if the file cannot be read as text. */
export function readLessonText(root: string, file: string): LessonText {
  try {
    const bytes = readBytes(path.join(root, file))
    return { bytes, text: decodeText(bytes, path.basename(file)) }
  } catch (thrown) {
    if (isUserError(thrown)) throw thrown
    const { code } = thrown as NodeJS.ErrnoException
    const remedy = 'Check its permissions and, if it is a link, its target.'
    throw new UserError(`This lesson cannot be read (${code}).`, remedy)
  }
}

/** Whether a lesson's own front matter makes it a draft, or nothing if an error leaves that open. */
export async function readDraft(root: string, file: string): Promise<boolean | undefined> {
  try {
    const source = cleanSource(readLessonText(root, file).text)
    const { settings, mayBeDraft } = await readFrontMatter({ file, source, diagnostics: [] })
    return settings.draft || (mayBeDraft ? undefined : false)
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown
    return undefined
  }
}

function readBytes(file: string): Buffer {
  const stats = statSync(file)
  if (!stats.isFile())
    throw new UserError('This lesson is not an ordinary file.', 'Remove it, or start its name with `_`.')
  if (stats.size <= largestLesson) return readFileSync(file)
  throw new UserError(
    `This lesson is ${(stats.size / 1e6).toFixed(1)} MB, and the limit is 5 MB.`,
    'Split it, or move its data and images into files beside it. This limit cannot be raised.',
  )
}
