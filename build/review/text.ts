import { createColors } from 'picocolors'
import type { LessonChange, SentenceChange, ValueChange } from '../snapshot/change.ts'
import { plain, withoutCommands } from './plain.ts'
import { headline, outdatedNotice, type Report } from './report.ts'
import { type DiffBlock, diffBlocks, explanation, lessonTitle, sidesOf } from './wording.ts'

type Colors = ReturnType<typeof createColors>

const mostCharacters = 500
const mostLines = 24

/** A lesson's changes for the terminal, indented to stand under a heading. There is no line end after the last. */
export function changeText(lesson: LessonChange, colored: boolean): string {
  const colors = createColors(colored)
  const width = lesson.values.reduce((widest, { key }) => Math.max(widest, Math.min(key.length, 30)), 0)
  const paint = { '-': colors.red, '+': colors.green, '…': colors.dim, ' ': String }
  const block = ({ title, lines }: DiffBlock): string[] => [
    plain(title),
    ...lines.map(({ mark, text }) => `  ${paint[mark](text)}`),
  ]
  const note = explanation(lesson)
  const { claims, outputs, figures } = diffBlocks(lesson, mostLines, mostCharacters)
  const groups = [
    note ? [note] : [],
    lesson.values.map((value) => `${plain(value.key).padEnd(width)}  ${valueText(value, colors)}`),
    lesson.sentences.flatMap((sentence) => sentenceLines(sentence, colors)),
    ...[...claims, ...outputs].map(block),
    figures.flatMap(block),
  ].filter((lines) => lines.length > 0)
  return withoutCommands(groups.map((lines) => lines.map((line) => `  ${line}`).join('\n')).join('\n\n'))
}

/** Each lesson under its own heading. */
export function changesText(lessons: LessonChange[], colored: boolean): string {
  const { bold } = createColors(colored)
  const heading = (lesson: LessonChange): string => bold(withoutCommands(plain(lessonTitle(lesson))))
  return lessons.map((lesson) => `${heading(lesson)}\n${changeText(lesson, colored)}`).join('\n\n')
}

function valueText(value: ValueChange, { red, green, dim }: Colors): string {
  const [before, after] = sidesOf(value, mostCharacters)
  const none = dim('(none)')
  return `${before ? red(before) : none} → ${after ? green(after) : none}${value.difference ? dim(`  (${value.difference})`) : ''}`
}

function sentenceLines({ file, line, lang, parts }: SentenceChange, colors: Colors): string[] {
  const text = parts.map((part) => (typeof part === 'string' ? plain(part) : `[${valueText(part, colors)}]`))
  return [colors.dim(plain(`${file}:${line}${lang ? ` (${lang})` : ''}`)), `  ${text.join('')}`]
}

export function textReport(report: Report, colored: boolean): string {
  const notice = outdatedNotice(report)
  const parts = [
    changesText(report.lessons, colored),
    withoutCommands(plain(headline(report))),
    notice && createColors(colored).yellow(withoutCommands(plain(notice, 2000))),
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}
