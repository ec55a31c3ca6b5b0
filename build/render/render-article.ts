import type { ElementContent, Root } from 'hast'
import type { Root as MarkdownRoot } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import rehypeStringify from 'rehype-stringify'
import remarkRehype from 'remark-rehype'
import { type PluggableList, unified } from 'unified'
import type { Joined } from '../join/joined.ts'
import { suggester } from '../join/suggester.ts'
import { texConverter } from '../join/tex.ts'
import type { Reading } from '../lesson/reading.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { strings } from '../strings/strings.ts'
import type { Rendered } from './article.ts'
import { numberEquations } from './equation-numbers.ts'
import { placeFootnotes } from './footnotes.ts'
import { handlers } from './handlers/index.ts'
import { grammarFor } from './highlight/grammars.ts'
import { elementIds, outline } from './outline.ts'
import { all, type Page, within } from './page.ts'

const writer = unified().use(rehypeStringify, {
  allowDangerousHtml: true,
  characterReferences: { useNamedReferences: true },
})

/** Makes a lesson's HTML. It reads no file, and only plugins change an argument: the lesson's `vfile`. */
export async function renderArticle(
  joined: Joined,
  { rehypePlugins }: { rehypePlugins?: PluggableList } = {},
): Promise<Rendered> {
  const { lesson, summary, features } = joined
  const reading: Reading = { ...lesson, diagnostics: [...joined.diagnostics] }
  const page: Page = {
    ...joined,
    grammars: new Map(
      await Promise.all(joined.codeLanguages.map(async (name) => [name, await grammarFor(name)] as const)),
    ),
    convertTex: features.includes('math') ? await texConverter(joined.quotes, reading) : undefined,
    words: strings(lesson.settings.lang),
  }
  const { title, body } = toHast(page, reading)
  const final = rehypePlugins?.length
    ? await (await import('./plugins/run.ts')).runPlugins(body, rehypePlugins, page, reading)
    : body
  const anchors = elementIds(final, new Set(summary.anchors))
  return {
    article: {
      html: writer.stringify(final),
      titleHtml: writer.stringify({ type: 'root', children: title }),
      titleId: joined.ids.get(lesson.title),
      ...outline(final),
      features,
    },
    summary: { ...summary, anchors: [...anchors] },
    diagnostics: inOrder([...reading.diagnostics, ...brokenAnchors(joined, anchors)]),
  }
}

function toHast(page: Page, reading: Reading): { title: ElementContent[]; body: Root } {
  const { lesson } = page
  let title: ElementContent[] = []
  // The title is not in the tree, but its footnotes and equations are numbered with the body's.
  const root = (state: State, tree: MarkdownRoot): ElementContent[] =>
    within(state, page, () => {
      title = all(state, lesson.title.children)
      const body = state.wrap(state.all(tree))
      const footnotes = page.footnotes.size > 0 && placeFootnotes([title, body], state, page, reading)
      if (footnotes) body.push({ type: 'text', value: '\n' }, footnotes)
      if (page.convertTex) numberEquations([...title, ...body], reading)
      return body
    })
  const body = unified()
    .use(remarkRehype, { handlers: { ...handlers, root } })
    .runSync(lesson.tree)
  return { title, body }
}

function brokenAnchors({ anchorLinks }: Joined, anchors: Set<string>): Diagnostic[] {
  const suggest = suggester(anchors)
  return anchorLinks.flatMap(({ anchor, place }) => {
    if (anchors.has(anchor) || anchor.toLowerCase() === 'top') return []
    const meant = suggest(anchor)
    const remedy = meant ? `Did you mean \`#${meant}\`?` : 'Link to a heading, a figure or a cell with a label.'
    const code = anchor.startsWith('fig-') ? 'broken-figure-anchor' : 'broken-anchor'
    return error(code, place, `This page has no anchor \`#${anchor}\`.`, remedy)
  })
}

/** Some text is rendered twice, such as a quiz's right answer, but its diagnostics are reported once. */
function inOrder(diagnostics: Diagnostic[]): Diagnostic[] {
  const distinct = new Map(
    diagnostics.map((each) => [`${each.place?.line}:${each.place?.column} ${each.message}`, each]),
  )
  return [...distinct.values()].sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0))
}
