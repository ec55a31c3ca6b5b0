import type { Joined } from '../../../join/joined.ts'
import { quotedTexts } from '../../../join/quotes.ts'
import { numberedName } from '../../../join/references.ts'
import type { Settings } from '../../../lesson/lesson.ts'
import { builtInDefaults } from '../../../lesson/settings.ts'
import { pack } from '../../../package/packing.ts'
import { escapeMarkdown } from '../../../shared/escape.ts'
import { strings } from '../../../strings/strings.ts'
import type { CarriedFiles, Description, Presentation, ProseBlock } from '../../description.ts'
import { cutAtPlaceholders, cutIntoBlocks } from './blocks.ts'
import { exportedCaptions } from './captions.ts'
import { proseSwaps } from './prose-swaps.ts'
import { closingSources } from './source-swaps.ts'

/**
 * Prepares a lesson that has run without errors for `toNotebook` and `toScript`. A `published` description goes into the
 * site, so it has the settings, but no other front matter, nor what plugins removed.
 */
export function describeLesson(joined: Joined, carried: CarriedFiles, { published = false } = {}): Description {
  const { lesson } = joined
  const { file, source, settings } = lesson
  const swaps = proseSwaps(joined, carried.files, published ? lesson.removed : [])
  const blocks = [...cutIntoBlocks(joined, swaps, carried.files), ...closingSources(joined)]
  if (settings.title && !lesson.title.position) blocks.unshift(titleBlock(settings.title))
  const quoted = quotedTexts(joined)
  return {
    file,
    frontMatter: published ? '' : source.slice(0, lesson.frontMatterLength),
    settings: unusual(settings),
    blocks,
    quoted,
    presentation: presentationOf(joined),
    draws: draws(joined, carried),
    carried: pack(JSON.stringify({ ...carried, quoted })),
  }
}

function presentationOf(joined: Joined): Presentation {
  const { lesson, figures, numbered } = joined
  const words = strings(lesson.settings)
  const numbers = [...numbered].flatMap(([thing, entry]) =>
    'type' in thing ? [] : [[entry.label, numberedName(entry, words)]],
  )
  const below = [...figures.values()].filter(({ place, cell }) => (place?.position?.start.line ?? 0) > cell.fence.line)
  return {
    lang: lesson.settings.lang,
    captions: exportedCaptions(joined),
    numbers: Object.fromEntries(numbers),
    placedBelow: below.map(({ name }) => name),
  }
}

function titleBlock(title: string): ProseBlock {
  const parts = cutAtPlaceholders(title.trim().replace(/\s*\n\s*/g, ' '), 'markdown').map((part) =>
    typeof part === 'string' && escapeMarkdown(part) !== part ? { typed: part, shown: escapeMarkdown(part) } : part,
  )
  return { kind: 'title', gap: '', ids: [], parts: ['# ', ...parts] }
}

/** The paths of bibliographies mean nothing to a reader, and a round trip has the front matter. */
function unusual({ bibliography, bibliographies, ...settings }: Settings): Partial<Settings> {
  const usual: Record<string, unknown> = { ...builtInDefaults, languages: [settings.lang], draft: false }
  return Object.fromEntries(
    Object.entries(settings).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name])),
  )
}

function draws({ cells }: Joined, { modules = '' }: CarriedFiles): boolean {
  const hasFigure = cells.some(({ result }) => result?.outputs.some(({ kind }) => kind === 'figure'))
  return hasFigure || [modules, ...cells.map(({ code }) => code)].some((code) => /\bPlot\b|\bfigure\s*\(/.test(code))
}
