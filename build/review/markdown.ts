import { escapeGithubMarkdown } from '../shared/escape.ts'
import { fenced } from '../shared/markdown.ts'
import type { LessonChange, SentenceChange, ValueChange } from '../snapshot/change.ts'
import { plain, withoutCommands } from './plain.ts'
import { headline, listed, outdatedNotice, type Report } from './report.ts'
import { type DiffBlock, diffBlocks, explanation, lessonTitle, sidesOf, tally } from './wording.ts'

/** A comment on GitHub holds 65,536 characters, and a job summary more. */
const mostBytes = 65_000
const mostCharacters = 200
const mostLines = 24
/** In order of their use to a reviewer. */
const groups = ['values', 'sentences', 'claims', 'figures', 'outputs'] as const
const tableHead = '| Value | Before | After | Difference |\n|---|--:|--:|--:|\n'

export function markdownReport(report: Report): string {
  const fits = (count: number): boolean => Buffer.byteLength(render(report, count)) <= mostBytes
  const total = report.lessons.reduce((sum, lesson) => sum + sizeOf(lesson), 0)
  // A binary search for the most changes that fit. None takes fewer than ten bytes.
  let [low, high] = [0, Math.min(total, mostBytes / 10)]
  if (fits(high)) low = high
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (fits(middle)) low = middle
    else high = middle - 1
  }
  return render(report, low)
}

/** The report with only `count` of its changes. */
function render(report: Report, count: number): string {
  const shares = sharesOf(report.lessons.map(sizeOf), count)
  const pairs = report.lessons.map((lesson, at) => ({ lesson, share: shares[at] ?? 0 }))
  const cut = pairs.filter(({ lesson, share }) => share < sizeOf(lesson))
  const omitted = tally(cut.map(({ lesson, share }) => sliced(lesson, share, Number.POSITIVE_INFINITY)))
  const notice = outdatedNotice(report)
  const blocks = [
    '## Results',
    inline(headline(report)),
    notice && `> [!WARNING]\n> ${inline(notice, 2000)}`,
    ...pairs.map(({ lesson, share }) => share > 0 && section(sliced(lesson, 0, share))),
    cut.length > 0 &&
      `> [!NOTE]\n> Left out to fit GitHub's size limit: ${omitted || 'the changes'} of ` +
        `${inline(listed(cut.map(({ lesson }) => lesson.id)), 2000)}. ` +
        '`showwork diff --format html` shows them.',
  ]
  return withoutCommands(`${blocks.filter(Boolean).join('\n\n')}\n`)
}

/** Deals out `count` round-robin, so that a lesson with thousands of changes cannot crowd out the rest. */
function sharesOf(sizes: number[], count: number): number[] {
  const shares = sizes.map(() => 0)
  let waiting = [...sizes.keys()]
  for (let round = 1, left = count; left > 0 && waiting.length > 0; round++) {
    for (const at of waiting.slice(0, left)) shares[at] = round
    left -= waiting.length
    waiting = waiting.filter((at) => (sizes[at] ?? 0) > round)
  }
  return shares
}

function sizeOf(lesson: LessonChange): number {
  return groups.reduce((sum, group) => sum + lesson[group].length, 0) || 1
}

/** The lesson with some of its changes, counted through all groups. */
function sliced(lesson: LessonChange, start: number, end: number): LessonChange {
  let passed = 0
  const entries = groups.map((group): [string, unknown[]] => {
    const kept = lesson[group].slice(Math.max(start - passed, 0), Math.max(end - passed, 0))
    passed += lesson[group].length
    return [group, kept]
  })
  return { ...lesson, ...Object.fromEntries(entries) }
}

function inline(text: string, limit?: number): string {
  return escapeGithubMarkdown(plain(text, limit))
}

function block({ title, lines }: DiffBlock): string {
  const rows = lines.map(({ text }) => text)
  return `**${inline(title)}**${rows.length > 0 ? `\n\n${fenced('diff', rows.join('\n'))}` : ''}`
}

function section(lesson: LessonChange): string {
  const { claims, outputs, figures } = diffBlocks(lesson, mostLines, mostCharacters)
  const blocks = [
    `### ${inline(lessonTitle(lesson))}`,
    explanation(lesson),
    lesson.values.length > 0 && tableHead + lesson.values.map(valueRow).join('\n'),
    lesson.sentences.map(sentenceItem).join('\n'),
    ...[...claims, ...outputs, ...figures].map(block),
  ]
  return blocks.filter(Boolean).join('\n\n')
}

function inlineSides(value: ValueChange): string[] {
  return sidesOf(value, mostCharacters).map((text) => (text === undefined ? '*none*' : escapeGithubMarkdown(text)))
}

function valueRow(value: ValueChange): string {
  return `| ${inline(value.key)} | ${inlineSides(value).join(' | ')} | ${value.difference ?? ''} |`
}

function sentenceItem({ line, lang, parts }: SentenceChange): string {
  const text = parts.map((part) => {
    if (typeof part === 'string') return inline(part)
    const [before, after] = inlineSides(part)
    return `<del>${before}</del> <ins>${after}</ins>`
  })
  return `- Line ${line}${lang ? ` (${inline(lang)})` : ''}: ${text.join('')}`
}
