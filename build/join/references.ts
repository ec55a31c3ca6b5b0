import type { NumberedKind } from '../lesson/labels.ts'
import type { CrossReference } from '../lesson/nodes.ts'
import { fill, type StringKey, type Strings } from '../strings/strings.ts'
import type { Numbered } from './joined.ts'
import { referenceMark } from './marks.ts'

/** The string for a kind and its number, such as `Theorem {n}`. */
export function nameKey(kind: NumberedKind): StringKey {
  return kind === 'exercise' ? 'numberedExercise' : kind
}

/** "Theorem 2.1" */
export function numberedName({ kind, number }: Pick<Numbered, 'kind' | 'number'>, words: Strings): string {
  return fill(words[nameKey(kind)], { n: number })
}

/** What a reference shows for each of its labels. */
export function referenceTexts({ labels, form, prefix }: CrossReference, lang: string): string[] {
  return labels.map((label, at) => (prefix && at === 0 ? `${prefix}\u00a0` : '') + referenceMark({ label, form, lang }))
}

export function referenceText(reference: CrossReference, lang: string): string {
  return referenceTexts(reference, lang).join(', ')
}
