import type { ElementContent, Root } from 'hast'
import type { State } from 'mdast-util-to-hast'
import rehypeStringify from 'rehype-stringify'
import remarkRehype from 'remark-rehype'
import { type PluggableList, unified } from 'unified'
import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Reading } from '../lesson/reading.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { strings } from '../strings/strings.ts'
import type { Rendered } from './article.ts'
import { numberEquations } from './equation-numbers.ts'
import { Figures } from './figures.ts'
import { placeFootnotes } from './footnotes.ts'
import { handlers } from './handlers/index.ts'
import { grammarFor } from './highlight/grammars.ts'
import { type IsFile, Links } from './links.ts'
import { typesetter } from './math.ts'
import { elementIds, outline } from './outline.ts'
import { all, enter, type Page } from './page.ts'
import { placeholderSlips } from './placeholder-slips.ts'
import { Practice } from './practice.ts'
import { suggester } from './suggester.ts'
import { survey } from './survey.ts'
import { phraseText, phraseTranslations } from './tree.ts'
import { Values } from './values.ts'

const writer = unified().use(rehypeStringify, {
  allowDangerousHtml: true,
  characterReferences: { useNamedReferences: true },
})

/** Joins a lesson and its results into HTML. It reads no file, and only plugins change an argument: the lesson's `vfile`. */
export async function renderArticle(
  lesson: Lesson,
  recording: Recording,
  options: { rehypePlugins?: PluggableList; isFile?: IsFile } = {},
): Promise<Rendered> {
  const page = await preparePage(lesson, recording, options.isFile)
  const { reading, links, practice } = page
  const { body, title, description } = toHtmlTrees(page)
  const plugins = options.rehypePlugins
  const final = plugins?.length ? await (await import('./plugins/run.ts')).runPlugins(body, plugins, page) : body
  const { headings, sections } = outline(final)
  const anchors = elementIds(final, new Set(page.survey.ids.all()))
  checkAnchors(links, anchors, reading)
  reading.diagnostics.push(...(await placeholderSlips(lesson, recording)))

  const { order, level, minutes, lang, languages, draft, interactive } = lesson.settings
  return {
    article: {
      html: writer.stringify(final),
      titleHtml: writer.stringify({ type: 'root', children: title }),
      titleId: page.survey.headingIds.get(lesson.title),
      headings,
      sections,
      features: page.survey.hasMath ? ['math', ...practice.features] : practice.features,
    },
    summary: {
      file: lesson.file,
      id: lesson.id,
      title: phraseText(title),
      titleTranslations: phraseTranslations(title),
      description: phraseText(description) || undefined,
      descriptionTranslations: phraseTranslations(description),
      ...{ order, level, minutes, lang, languages, draft, interactive },
      anchors: [...anchors],
      links: links.pages,
      keepsWork: interactive || practice.features.length > 0,
      practice: practice.items,
    },
    assets: links.assets,
    figures: page.figures.published,
    formats: page.values.formats,
    diagnostics: inOrder(reading.diagnostics.filter((each) => !page.withdrawn.has(each))),
  }
}

export async function preparePage(lesson: Lesson, recording: Recording, isFile?: IsFile): Promise<Page> {
  const reading: Reading = { file: lesson.file, source: lesson.source, diagnostics: [] }
  const found = survey(lesson, recording, reading)
  const values = new Values(lesson, recording, found.cellIds, reading)
  const languages = [...found.codeLanguages, ...(found.cellIds.size > 0 ? ['ts'] : [])]
  return {
    lesson,
    recording,
    reading,
    withdrawn: new Set(),
    survey: found,
    values,
    figures: new Figures(lesson, recording, found, values, reading),
    links: new Links(lesson, isFile),
    practice: new Practice(lesson, found),
    grammars: new Map(
      await Promise.all(languages.map(async (language) => [language, await grammarFor(language)] as const)),
    ),
    typeset: found.hasMath ? await typesetter(values, reading) : undefined,
    words: strings(lesson.settings.lang),
  }
}

function toHtmlTrees(page: Page): { body: Root; title: ElementContent[]; description: ElementContent[] } {
  const { lesson, survey, reading } = page
  let title: ElementContent[] = []
  let description: ElementContent[] = []
  const root = (state: State): ElementContent[] => {
    enter(state, page)
    title = all(state, lesson.title.children)
    description = all(state, lesson.description ?? [])
    const body = state.wrap(state.all(lesson.tree))
    if (state.footnoteById.size > 0) placeFootnotes(title, body, state, page)
    if (survey.hasMath) numberEquations([...title, ...body], reading)
    return body
  }
  const converter = unified().use(remarkRehype, { handlers: { ...handlers, root } })
  // remark-rehype searches the tree that it is given for definitions, in time that grows with the square of a
  // lesson's length. So it is given those alone, and `root` renders the lesson.
  const body = converter.runSync({ type: 'root', children: survey.definitions })
  return { body, title, description }
}

function checkAnchors(links: Links, anchors: Set<string>, reading: Reading): void {
  const suggest = suggester(anchors)
  for (const { anchor, place } of links.anchors) {
    if (anchors.has(anchor) || anchor.toLowerCase() === 'top') continue
    const meant = suggest(anchor)
    const remedy = meant ? `Did you mean \`#${meant}\`?` : 'Link to a heading, a figure or a cell with a label.'
    reading.diagnostics.push(error('broken-anchor', place, `This page has no anchor \`#${anchor}\`.`, remedy))
  }
}

/** Some text is rendered twice, such as a quiz's right answer, but its faults are reported once. */
function inOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  const distinct = new Map(
    diagnostics.map((each) => [`${each.place?.line}:${each.place?.column} ${each.message}`, each]),
  )
  return [...distinct.values()].sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0))
}
