// An article is rendered before lessons are linked. Where its text depends on the course, it holds one of these marks,
// which the link stage fills in.
import { markOf, markPattern, withoutMarks } from '../shared/link-marks.ts'

/** Before each number. It becomes "2." in the second chapter, and nothing outside a numbered course. */
export const chapterMark = markOf('')

/** "Theorem 2.1", "2.1", "(2.1)", or the URL. */
export type ReferenceForm = 'name' | 'number' | 'bracketed' | 'url'

export interface ReferenceMark {
  label: string
  form: ReferenceForm
  /** Of the text around it. */
  lang: string
}

/** It is in hexadecimal, so that no escaper or plugin changes it. */
export function referenceMark({ label, form, lang }: ReferenceMark): string {
  return markOf(Buffer.from(`${form} ${lang} ${label}`).toString('hex'))
}

export function replaceMarks(text: string, chapter: string, reference: (mark: ReferenceMark) => string): string {
  return text.replace(markPattern, (_, inside: string) => {
    if (!inside) return chapter
    const [form, lang = '', ...label] = Buffer.from(inside, 'hex').toString().split(' ')
    return reference({ label: label.join(' '), form: form as ReferenceForm, lang })
  })
}

/** Plain JSON that cells made, of which the link stage must fill in nothing. */
export function unmarked<Data>(data: Data): Data {
  const json = JSON.stringify(data)
  const clean = withoutMarks(json)
  return clean === json ? data : JSON.parse(clean)
}
