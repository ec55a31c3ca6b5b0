// Repairs what only the whole lesson shows: broken links, and TeX that does not compile.
import { placeholdersIn } from '../../join/quotes.ts'
import type { Macros } from '../../lesson/defaults.ts'
import { keyTarget } from '../../lesson/link-paths.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import { escapeMarkdown } from '../../shared/escape.ts'
import { fenced } from '../../shared/markdown.ts'
import { spanFinder } from '../offsets.ts'
import { type CheckedLesson, checkLesson } from './check-lesson.ts'
import { linkEdits } from './dead-links.ts'
import type { LessonFiles } from './lesson-files.ts'
import { applyEdits, type Edit, foreignTest, joinSegments, type Segment, type Todo } from './segments.ts'

/** A link's text may hold an image that is dead too. */
const maxRounds = 3

/** Returns the repaired lesson, and a to-do for each error that remains in it. */
export async function repairLesson(
  given: Segment[],
  file: string,
  files: LessonFiles,
  macros?: Macros,
): Promise<[Segment[], Todo[]]> {
  let segments = given
  for (let round = 0; ; round++) {
    const checked = await checkLesson(file, joinSegments(segments), macros)
    const isForeign = foreignTest(segments)
    const edits = [...formulaEdits(checked).filter(({ from }) => isForeign(from)), ...(await linkEdits(checked, files))]
    if (edits.length === 0 || round === maxRounds)
      return [
        segments,
        [...checked.errors.map(asTodo), ...missingLessons(checked, files), ...missingBibliographies(checked, files)],
      ]
    segments = applyEdits(segments, edits)
  }
}

function asTodo({ place, message, remedy = '' }: Diagnostic): Todo {
  return { line: place?.line ?? 1, message: `${message} ${remedy}` }
}

/** A notebook has the values that it quotes, but not their lessons. */
function missingLessons({ lesson, nodes }: CheckedLesson, files: LessonFiles): Todo[] {
  return nodes.flatMap(placeholdersIn).flatMap(({ key, value, position }) => {
    const { file } = keyTarget(lesson, key)
    const message = `\`${value}\` quotes \`${file}\`, which is not in this project. Add that lesson, or type the value.`
    return file === undefined || files.exists(file) ? [] : { line: position?.start.line ?? 1, message }
  })
}

/** An export has the entries that it cites as text, but not their file, which may hold private notes. */
function missingBibliographies({ lesson }: CheckedLesson, files: LessonFiles): Todo[] {
  return (lesson.settings.bibliographies ?? []).flatMap(({ file, place }) =>
    files.exists(file)
      ? []
      : { line: place?.line ?? 1, message: `The bibliography \`${file}\` is not in this project. Add it.` },
  )
}

function formulaEdits({ lesson, nodes, errors }: CheckedLesson): Edit[] {
  const spanOf = spanFinder(lesson.source)
  const messages = new Map(errors.map(({ place, message }) => [`${place?.line}:${place?.column}`, message]))
  return nodes.flatMap((node) => {
    const { line, column } = node.position?.start ?? {}
    const message = (node.type === 'math' || node.type === 'inlineMath') && messages.get(`${line}:${column}`)
    if (!message) return []
    const { from, to } = spanOf(node)
    const typed = lesson.source.slice(from, to)
    const text = node.type === 'math' && column === 1 ? fenced('tex', node.value) : escapeMarkdown(typed)
    return { from, to, text, todo: `${message} It is shown as typed.` }
  })
}
