// An article is rendered before lessons are linked. Where its text depends on the course, it holds one of these marks,
// which the link stage fills in. They are made of the characters that Unicode sets aside for a program's own use.

/** Before each number. It becomes "2." in the second chapter, and nothing outside a numbered course. */
export const chapterMark = '\ufdd0'

/** "Theorem 2.1", "2.1", "(2.1)", or the URL. */
export type ReferenceForm = 'name' | 'number' | 'bracketed' | 'url'

export interface ReferenceMark {
  label: string
  form: ReferenceForm
  /** Of the text around it. */
  lang: string
}

/** Its label is in hexadecimal, so that no escaper or plugin changes it. */
export function referenceMark({ label, form, lang }: ReferenceMark): string {
  return `\ufdd1${form}_${lang}_${Buffer.from(label).toString('hex')}\ufdd2`
}

/** A mark may have lost its end, in text that was cut short. */
const marks = /\ufdd0|\ufdd1([\w-]*)(\ufdd2)?/g

export function replaceMarks(text: string, chapter: string, reference: (mark: ReferenceMark) => string): string {
  return text.replace(marks, (_, inside: string | undefined, end: string | undefined) => {
    if (inside === undefined) return chapter
    const [form, lang = '', label = ''] = inside.split('_')
    return end ? reference({ label: Buffer.from(label, 'hex').toString(), form: form as ReferenceForm, lang }) : ''
  })
}
