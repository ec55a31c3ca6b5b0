import type { Recording } from '../../../executor/recording.ts'
import { readFrontMatter } from '../../../lesson/front-matter.ts'
import type { Lesson, Settings } from '../../../lesson/lesson.ts'
import { builtInDefaults } from '../../../lesson/settings.ts'
import { pack } from '../../../package/packing.ts'
import type { Page } from '../../../render/page.ts'
import { preparePage } from '../../../render/render.ts'
import { escapeMarkdown } from '../../../shared/escape.ts'
import { fill } from '../../../strings/strings.ts'
import type { Description, Parcel, ProseBlock, ShownFigure } from '../../description.ts'
import { cutIntoBlocks, withBlanks } from './blocks.ts'
import { proseSwaps } from './prose-swaps.ts'

export interface DescribeOptions {
  /** For a description that goes into the site: it has the settings, but no other front matter, nor what plugins removed. */
  published?: boolean
}

/** Prepares a lesson that has run without errors for `toNotebook` and `toScript`. */
export async function describeLesson(
  lesson: Lesson,
  recording: Recording,
  parcel: Parcel,
  { published = false }: DescribeOptions = {},
): Promise<Description> {
  const { file, source, settings } = lesson
  const page = await preparePage(lesson, recording)
  const { length } = await readFrontMatter({ file, source, diagnostics: [] })
  const swaps = proseSwaps(page, parcel.files, published ? lesson.removed : [])
  const blocks = cutIntoBlocks(page, length, swaps, parcel.files)
  if (settings.title && !lesson.title.position) blocks.unshift(titleBlock(settings.title))
  return {
    file,
    frontMatter: published ? '' : source.slice(0, length),
    settings: unusual(settings),
    blocks,
    draws: draws(lesson, recording, parcel),
    parcel: pack(JSON.stringify({ ...parcel, figures: shownFigures(page) })),
  }
}

function shownFigures({ figures, words }: Page): ShownFigure[] {
  return figures.onPage.map(({ output, cell, place, number }) => ({
    name: output.name.normalize(),
    number: number ? fill(words.figure, { n: number }) : undefined,
    isPlacedBelow: (place?.position?.start.line ?? 0) > cell.fence.line,
  }))
}

function titleBlock(title: string): ProseBlock {
  const parts = withBlanks(title.trim().replace(/\s*\n\s*/g, ' '), 'markdown').map((part) =>
    typeof part === 'string' && escapeMarkdown(part) !== part ? { typed: part, shown: escapeMarkdown(part) } : part,
  )
  return { kind: 'title', gap: '', ids: [], parts: ['# ', ...parts] }
}

function unusual(settings: Settings): Partial<Settings> {
  const usual: Record<string, unknown> = { ...builtInDefaults, languages: [settings.lang], draft: false }
  return Object.fromEntries(
    Object.entries(settings).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name])),
  )
}

function draws({ cells }: Lesson, recording: Recording, { modules = '' }: Parcel): boolean {
  const hasFigure = recording.cells.some(({ outputs }) => outputs.some(({ kind }) => kind === 'figure'))
  return hasFigure || [modules, ...cells.map(({ code }) => code)].some((code) => /\bPlot\b|\bfigure\s*\(/.test(code))
}
