import type { Root } from 'mdast'
import type { PluggableList } from 'unified'
import { VFile } from 'vfile'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import type { Defaults } from './defaults.ts'
import { readFrontMatter } from './front-matter.ts'
import type { Lesson, Settings } from './lesson.ts'
import { readAnchors } from './passes/anchors.ts'
import { readBlocks } from './passes/blocks.ts'
import { pluginFailure, runRemarkPlugins } from './passes/plugins.ts'
import { readProse } from './passes/prose.ts'
import { settingPhrase, takeTitle } from './passes/title.ts'
import { lessonId } from './paths.ts'
import { cleanSource, type Reading } from './reading.ts'
import { withDefaults } from './settings.ts'
import { checkLength, checkMarkers, TooComplex } from './syntax/limits.ts'
import { processorFor } from './syntax/processor.ts'

export interface ParseOptions {
  defaults: Defaults
  remarkPlugins?: PluggableList
  /** The project's folder, for plugins that read files. */
  root?: string
}

/** Reads a lesson as far as its faults allow, and lists all of them. `file` is relative to the project. */
export async function parseLesson(
  file: string,
  text: string,
  options: ParseOptions,
): Promise<{ lesson: Lesson; diagnostics: Diagnostic[] }> {
  const source = cleanSource(text)
  const reading: Reading = { file, source, diagnostics: [] }
  const matter = await readFrontMatter(reading)
  const { lang, languages, interactive, timeout, memory } = options.defaults
  const settings = withDefaults({ draft: false, ...matter.settings }, { lang, languages, interactive, timeout, memory })
  // Blanks in place of the front matter keep every position true.
  const markdown = source.slice(0, matter.length).replace(/[^\n]/g, ' ') + source.slice(matter.length)
  const vfile = new VFile({ cwd: options.root, path: file, value: source })
  const content = await readMarkdown(markdown, settings, reading, vfile, options.remarkPlugins)

  const id = lessonId(file)
  const title = takeTitle(content.tree, settingPhrase('title', matter, reading, settings.languages), id)
  const description = settingPhrase('description', matter, reading, settings.languages)
  const diagnostics = reading.diagnostics.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0))
  return { lesson: { file, id, source, settings, title, description, ...content, vfile }, diagnostics }
}

async function readMarkdown(
  markdown: string,
  settings: Settings,
  reading: Reading,
  vfile: VFile,
  plugins: PluggableList | undefined,
): Promise<Pick<Lesson, 'tree' | 'removed' | 'cells'>> {
  const { file, diagnostics } = reading
  try {
    checkLength(markdown)
    checkMarkers(markdown)
    const processor = await processorFor(markdown, settings.languages, plugins?.length ? plugins : undefined)
    const parsed = processor.parse(markdown) as Root
    // Cells are taken out first, so that no plugin for code blocks can publish a hidden one or keep it from running.
    const cells = readBlocks(parsed, settings, reading)
    readAnchors(parsed)
    const left = plugins?.length ? await runRemarkPlugins(processor, parsed, vfile, reading) : { tree: parsed }
    if (left) {
      await readProse(left.tree, reading)
      return { ...left, cells }
    }
  } catch (thrown) {
    if (thrown instanceof TooComplex) {
      diagnostics.push(
        error('limit', { file, line: thrown.point?.line, column: thrown.point?.column }, thrown.message, thrown.remedy),
      )
    } else if (plugins?.length) diagnostics.push(pluginFailure('remarkPlugins', file, thrown))
    else throw thrown
  }
  return { tree: { type: 'root', children: [] }, cells: [] }
}
