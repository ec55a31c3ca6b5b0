import { readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { decodeText } from '../../executor/kit/text.ts'
import { readFrontMatter } from '../../lesson/front-matter.ts'
import { cleanSource } from '../../lesson/reporter.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { digest } from '../../shared/digest.ts'
import { isUserError, UserError } from '../../shared/user-error.ts'

export const largestLesson = 5_000_000

/** A lesson's text and the digest of its bytes, or an error if the file cannot be read as text. */
export function readLessonText(root: string, file: string): { text: string; digest: string } | Diagnostic {
  try {
    const bytes = readBytes(path.join(root, file))
    return { text: decodeText(bytes, path.basename(file)), digest: digest(bytes) }
  } catch (thrown) {
    if (isUserError(thrown)) return error('cannot-read', { file }, thrown.message, thrown.remedy)
    const message = `This lesson cannot be read (${(thrown as NodeJS.ErrnoException).code}).`
    return error('cannot-read', { file }, message, 'Check its permissions and, if it is a link, its target.')
  }
}

/** Whether a lesson's own front matter makes it a draft, or nothing if an error leaves that open. */
export async function readDraft(root: string, file: string): Promise<boolean | undefined> {
  const read = readLessonText(root, file)
  if ('severity' in read) return undefined
  const { settings, mayBeDraft } = await readFrontMatter({ file, source: cleanSource(read.text), diagnostics: [] })
  return settings.draft || (mayBeDraft ? undefined : false)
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
