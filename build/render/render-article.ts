import type { ElementContent, Root } from 'hast'
import type { Root as MarkdownRoot, RootContent } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import rehypeStringify from 'rehype-stringify'
import remarkRehype from 'remark-rehype'
import { type PluggableList, unified } from 'unified'
import type { Joined, Summary } from '../join/joined.ts'
import { isFormula } from '../join/page-nodes.ts'
import { suggester } from '../join/suggester.ts'
import { texConverter } from '../join/tex.ts'
import { diagramLanguages, fenceInfo } from '../lesson/fence-info.ts'
import type { Reporter } from '../lesson/reporter.ts'
import { type Diagnostic, error } from '../shared/diagnostic.ts'
import { withDecodedMarks } from '../shared/link-marks.ts'
import { strings } from '../strings/strings.ts'
import type { Rendered } from './article.ts'
import { bookFeatures } from './book-features.ts'
import type { Equations } from './equation-numbers.ts'
import { placeFootnotes } from './footnotes.ts'
import { handlers } from './handlers/index.ts'
import { grammarsFor } from './highlight/grammars.ts'
import { markupFeatures } from './markup-features.ts'
import { elementIds, outline } from './outline.ts'
import { all, type Page, within } from './page.ts'
import { practiceFeatures } from './practice-features.ts'

const writer = unified().use(rehypeStringify, {
  allowDangerousHtml: true,
  characterReferences: { useNamedReferences: true },
})

interface RenderOptions {
  rehypePlugins?: PluggableList
  /** The place in the run of the first cell that drew a random number. */
  firstDraw?: number
}

/** Makes a lesson's HTML. It reads no file, and only plugins change an argument: the lesson's `vfile`. */
export async function renderArticle(
  joined: Joined,
  { rehypePlugins, firstDraw }: RenderOptions = {},
): Promise<Rendered> {
  const { lesson, nodes, summary } = joined
  const hasMath = nodes.some(isFormula)
  const reporter: Reporter = { ...lesson, diagnostics: [...joined.diagnostics] }
  const page: Page = {
    ...joined,
    grammars: await grammarsFor(languagesOf(nodes)),
    convertTex: hasMath ? await texConverter(joined, reporter) : undefined,
    controls: await controlsFor(joined, firstDraw),
    lang: lesson.settings.lang,
    words: strings(lesson.settings),
  }
  const { title, body } = toHast(page, reporter)
  // The title is not in the tree, but its equations are numbered with the body's.
  const content = [...title, ...(body.children as ElementContent[])]
  const equations = hasMath && (await import('./equation-numbers.ts')).numberEquations(content, summary, reporter)
  const final = rehypePlugins?.length
    ? await (await import('./plugins/run.ts')).runPlugins(body, rehypePlugins, page, reporter)
    : body
  const anchors = elementIds(final, new Set(summary.anchors))
  const written = writer.stringify(final)
  const html = rehypePlugins?.length ? withDecodedMarks(written) : written
  if (/\[[^[\]@]*@/.test(html))
    reporter.diagnostics.push(...(await import('./stray-citations.ts')).strayCitations(joined, html))
  for (const language of diagramLanguages) {
    const isShown = html.includes(`<code class="language-${language}"`) && !html.includes('<script')
    if (isShown) (await import('./undrawn.ts')).warnOfUndrawn(nodes, language, reporter)
  }
  const whole = { ...summary, anchors: [...anchors], ...(equations && withEquations(summary, equations)) }
  return {
    article: {
      html,
      titleHtml: writer.stringify({ type: 'root', children: title }),
      titleId: joined.ids.get(lesson.title),
      ...outline(final),
      features: [
        ...markupFeatures(html),
        ...(hasMath ? ['math' as const] : []),
        ...bookFeatures(joined, whole),
        ...(hasWideTable(html) ? ['wideTable' as const] : []),
        ...(joined.sources?.list ? ['sources' as const] : []),
        ...(page.controls ? ['controls' as const] : []),
        ...practiceFeatures(joined),
      ],
    },
    summary: whole,
    diagnostics: inOrder([...reporter.diagnostics, ...brokenAnchors(joined, anchors)]),
  }
}

/** One of six columns is seldom so wide that a printed page cannot shrink it to fit. */
function hasWideTable(html: string): boolean {
  return html.match(/<thead>.*?<\/thead>/gs)?.some((head) => head.split('</th>').length > 7) ?? false
}

function withEquations({ targets = [], references = [] }: Summary, equations: Equations): Partial<Summary> {
  return { targets: [...targets, ...equations.targets], references: [...references, ...equations.references] }
}

async function controlsFor({ lesson, inputs }: Joined, firstDraw?: number): Promise<Page['controls']> {
  if (!lesson.settings.interactive || (inputs.size === 0 && firstDraw === undefined)) return undefined
  const { PageControls } = await import('./controls/index.ts')
  return new PageControls(inputs.values(), lesson.settings, firstDraw)
}

function languagesOf(nodes: RootContent[]): string[] {
  const fences = nodes.filter((node) => node.type === 'code' || node.type === 'cell')
  return fences.map((node) => (node.type === 'cell' ? 'ts' : fenceInfo(node).language))
}

function toHast(page: Page, reporter: Reporter): { title: ElementContent[]; body: Root } {
  const { lesson } = page
  let title: ElementContent[] = []
  // The title is not in the tree, but its footnotes are numbered with the body's.
  const root = (state: State, tree: MarkdownRoot): ElementContent[] =>
    within(state, page, () => {
      title = all(state, lesson.title.children)
      const body = state.wrap(state.all(tree))
      const footnotes = page.footnotes.size > 0 && placeFootnotes([title, body], state, reporter)
      if (footnotes) body.push({ type: 'text', value: '\n' }, footnotes)
      return body
    })
  const body = unified()
    .use(remarkRehype, { handlers: { ...handlers, root } })
    .runSync(lesson.tree)
  page.controls?.finish(body as { children: ElementContent[] })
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
  const keyOf = ({ place, message }: Diagnostic): string => `${place?.line}:${place?.column} ${message}`
  const distinct = new Map(diagnostics.map((each) => [keyOf(each), each]))
  return [...distinct.values()].sort(
    ({ place: a }, { place: b }) => (a?.line ?? 0) - (b?.line ?? 0) || (a?.column ?? 0) - (b?.column ?? 0),
  )
}
