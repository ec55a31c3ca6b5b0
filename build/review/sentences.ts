import type { Lesson } from '../lesson/lesson.ts'
import { canonicalKey } from '../lesson/link-paths.ts'
import { type SentencePart, sentencesOf } from '../lesson/sentences.ts'
import { valueName } from '../shared/placeholder.ts'
import type { SentenceChange } from '../snapshot/change.ts'
import type { Snapshot } from '../snapshot/snapshot.ts'

type Part = SentenceChange['parts'][number]

/** The sentences of the lesson, as it is now, in which a reader would see another value than before. */
export async function changedSentences(lesson: Lesson, before: Snapshot, after: Snapshot): Promise<SentenceChange[]> {
  const figures = [...after.figures.values()]
  const captions = [
    ...after.outputs.flatMap((output) => (output.kind === 'table' ? [output.caption, ...output.columns] : [])),
    ...figures.map(({ caption }) => caption),
  ].filter((text) => text !== undefined)
  const alts = figures.flatMap(({ alt }) => alt ?? [])
  return (await sentencesOf(lesson, captions, alts)).flatMap(({ line, lang, parts: written }) => {
    const parts: Part[] = []
    for (const part of written.map((piece) => filledIn(piece, lesson, before.values, after.values))) {
      // Text is joined up, so that each format sees whole words when it escapes them.
      parts.push(typeof part === 'string' && typeof parts.at(-1) === 'string' ? `${parts.pop()}${part}` : part)
    }
    if (parts.every((part) => typeof part === 'string')) return []
    return [{ file: lesson.file, line, lang: lesson.settings.languages.length > 1 ? lang : undefined, parts }]
  })
}

function filledIn(part: SentencePart, lesson: Lesson, old: Snapshot['values'], now: Snapshot['values']): Part {
  if (typeof part === 'string') return part
  const recorded = canonicalKey(lesson, part.key)
  const key = valueName({ key: recorded, spec: part.spec })
  // A format has no line of its own where it is the one that the value was recorded with.
  const after = now.get(key) ?? now.get(recorded)
  const before = old.get(key) ?? (now.has(key) ? undefined : old.get(recorded))
  if (after === undefined) return `{{${key}}}`
  return before === undefined || before === after ? after : { key, before, after }
}
