import type { Joined, Numbered } from '../../../join/joined.ts'
import { quotedTexts } from '../../../join/quotes.ts'
import { numberedName } from '../../../join/references.ts'
import type { Settings } from '../../../lesson/lesson.ts'
import { builtInDefaults } from '../../../lesson/settings.ts'
import { pack } from '../../../package/packing.ts'
import { escapeMarkdown } from '../../../shared/escape.ts'
import { strings } from '../../../strings/strings.ts'
import type { CarriedFiles, Description, ProseBlock, ShownFigure } from '../../description.ts'
import { cutAtPlaceholders, cutIntoBlocks } from './blocks.ts'
import { exportedCaptions } from './captions.ts'
import { proseSwaps } from './prose-swaps.ts'

/**
 * Prepares a lesson that has run without errors for `toNotebook` and `toScript`. A `published` description goes into the
 * site, so it has the settings, but no other front matter, nor what plugins removed.
 */
export function describeLesson(joined: Joined, carried: CarriedFiles, { published = false } = {}): Description {
  const { lesson } = joined
  const { file, source, settings } = lesson
  const swaps = proseSwaps(joined, carried.files, published ? lesson.removed : [])
  const blocks = cutIntoBlocks(joined, swaps, carried.files)
  if (settings.title && !lesson.title.position) blocks.unshift(titleBlock(settings.title))
  const quoted = quotedTexts(joined)
  const captions = exportedCaptions(joined)
  return {
    file,
    frontMatter: published ? '' : source.slice(0, lesson.frontMatterLength),
    settings: unusual(settings),
    blocks,
    quoted,
    captions,
    draws: draws(joined, carried),
    carried: pack(JSON.stringify({ ...carried, figures: shownFigures(joined), quoted, captions })),
  }
}

function shownFigures({ lesson, figures, numbered }: Joined): ShownFigure[] {
  const nameOf = (entry?: Numbered): string | undefined => entry && numberedName(entry, strings(lesson.settings))
  return [...figures.values()].map((figure) => ({
    name: figure.name,
    number: nameOf(numbered.get(figure)),
    isPlacedBelow: (figure.place?.position?.start.line ?? 0) > figure.cell.fence.line,
  }))
}

function titleBlock(title: string): ProseBlock {
  const parts = cutAtPlaceholders(title.trim().replace(/\s*\n\s*/g, ' '), 'markdown').map((part) =>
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

function draws({ cells }: Joined, { modules = '' }: CarriedFiles): boolean {
  const hasFigure = cells.some(({ result }) => result?.outputs.some(({ kind }) => kind === 'figure'))
  return hasFigure || [modules, ...cells.map(({ code }) => code)].some((code) => /\bPlot\b|\bfigure\s*\(/.test(code))
}
