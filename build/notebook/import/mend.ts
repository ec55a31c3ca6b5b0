// Mends what only the whole lesson shows: links that lead nowhere, and formulas that cannot be set.
import { unescape as unescapeUrl } from 'node:querystring'
import { slug } from 'github-slugger'
import type { Definition, RootContent } from 'mdast'
import type { Diagnostic } from '../../diagnostic/diagnostic.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { walk } from '../../lesson/nodes.ts'
import { parseLesson } from '../../lesson/parse.ts'
import { builtInDefaults } from '../../lesson/settings.ts'
import { Links } from '../../render/links.ts'
import { renderArticle } from '../../render/render.ts'
import { escapeMarkdown, fenced } from '../markdown.ts'
import { type Span, spanFinder } from '../offsets.ts'
import { type Edit, edited, foreignTest, joined, type Remark, type Segment } from './draft.ts'

export interface Targets {
  /** Whether the site may publish this file of the project. */
  hasFile(source: string): boolean
  /** Unset if there is no such page. */
  anchorsOf(page: string): Promise<string[] | undefined>
  /** Where else a dead URL may have been meant to lead. */
  alternatives(url: string, embedded: boolean): Iterable<string>
}

/** A link's text may hold an image that is dead too. */
const mostRounds = 3
/** No cell has run, so these say nothing. */
const needsResults = /^No cell (?:records|draws)/

/** The mended lesson, and the faults that remain in it. */
export async function mend(
  given: Segment[],
  file: string,
  targets: Targets,
): Promise<{ segments: Segment[]; faults: Remark[] }> {
  let segments = given
  for (let round = 0; ; round++) {
    const { lesson, diagnostics } = await parseLesson(file, joined(segments), { defaults: builtInDefaults })
    const rendered = await renderArticle(lesson, { cells: [] })
    const errors = [...diagnostics, ...rendered.diagnostics].filter(
      ({ severity, message }) => severity === 'error' && !needsResults.test(message),
    )
    const anchors = new Set(rendered.summary.anchors)
    const isForeign = foreignTest(segments)
    const edits = [
      ...formulaEdits(lesson, errors).filter(({ from }) => isForeign(from)),
      ...(await linkEdits(lesson, anchors, targets)),
    ]
    if (edits.length > 0 && round < mostRounds) segments = edited(segments, edits)
    else {
      const faults = errors.filter(({ message }) => !/no anchor `#fig-/.test(message))
      return {
        segments,
        faults: faults.map(({ place, message, remedy = '' }) => ({
          line: place?.line ?? 1,
          message: `${message} ${remedy}`,
        })),
      }
    }
  }
}

function nodesOf({ title, tree }: Lesson): RootContent[] {
  const nodes: RootContent[] = []
  for (const top of [title, tree]) walk(top, (node) => nodes.push(node))
  return nodes
}

function formulaEdits(lesson: Lesson, errors: Diagnostic[]): Edit[] {
  const spanOf = spanFinder(lesson.source)
  const faults = new Map(errors.map(({ place, message }) => [`${place?.line}:${place?.column}`, message]))
  return nodesOf(lesson).flatMap((node) => {
    const { line, column } = node.position?.start ?? {}
    const fault = (node.type === 'math' || node.type === 'inlineMath') && faults.get(`${line}:${column}`)
    if (!fault) return []
    const { from, to } = spanOf(node)
    const typed = lesson.source.slice(from, to)
    const text = node.type === 'math' && column === 1 ? fenced('tex', node.value) : escapeMarkdown(typed)
    return { from, to, text, remark: `${fault} It is shown as typed.` }
  })
}

async function linkEdits(lesson: Lesson, anchors: Set<string>, targets: Targets): Promise<Edit[]> {
  const { source, file } = lesson
  const spanOf = spanFinder(source)
  const nodes = nodesOf(lesson)
  const definitions = new Map<string, Definition>()
  for (const node of nodes.toReversed()) if (node.type === 'definition') definitions.set(node.identifier, node)
  // Figures have no anchors until their cells run.
  const figures = new Set(
    lesson.cells.flatMap(({ code }) =>
      Array.from(code.matchAll(/\bfigure\(\s*['"](?:fig-)?([^'"]+)/g), ([, name]) => `fig-${name}`),
    ),
  )
  const isOwn = (anchor: string): boolean => anchors.has(anchor) || figures.has(anchor) || /^top$/i.test(anchor)

  async function leadsSomewhere(url: string, embedded: boolean, attribute?: string): Promise<boolean> {
    const links = new Links(lesson)
    if (attribute) links.resolveAttribute(attribute, url, { file })
    else links.resolve(url, { file }, embedded)
    for (const { page, anchor, fallback } of links.pages) {
      const known = page === lesson.id ? [...anchors] : await targets.anchorsOf(page)
      if (known ? anchor && !known.includes(anchor) : !(fallback && targets.hasFile(fallback.source))) return false
    }
    return (
      links.assets.every((asset) => targets.hasFile(asset.source)) && links.anchors.every(({ anchor }) => isOwn(anchor))
    )
  }

  async function redirect(url: string, embedded: boolean, { from, to }: Span): Promise<Edit | undefined> {
    const at = source.slice(from, to).lastIndexOf(url)
    // Jupyter's anchors keep their capitals and punctuation.
    const others =
      at < 0 ? [] : url.startsWith('#') ? [`#${slug(unescapeUrl(url.slice(1)))}`] : targets.alternatives(url, embedded)
    for (const text of others) {
      if (await leadsSomewhere(text, embedded)) return { from: from + at, to: from + at + url.length, text }
    }
    return undefined
  }

  const edits: Edit[] = []
  for (const node of nodes) {
    const target =
      node.type === 'linkReference' || node.type === 'imageReference' ? definitions.get(node.identifier) : node
    const url =
      target?.type === 'rawUrl'
        ? target.value
        : target && 'url' in target && node.type !== 'definition'
          ? target.url
          : undefined
    const attribute = node.type === 'rawUrl' ? node.attribute : undefined
    const embedded = attribute ? !attribute.endsWith('href') : node.type.startsWith('image')
    if (!target || url === undefined) continue
    if (!url.startsWith('attachment:') && (await leadsSomewhere(url, embedded, attribute))) continue
    const { from, to } = spanOf(node)
    const remark = `\`${url}\` is not in this project, so the ${embedded ? 'image' : 'link'} is left out.`
    const children = 'children' in node ? node.children.map(spanOf) : []
    const label =
      'alt' in node ? escapeMarkdown(node.alt ?? '') : source.slice(children[0]?.from ?? 0, children.at(-1)?.to ?? 0)
    const text = attribute ? `data-${source.slice(from, to)}` : asText(label || escapeMarkdown(url))
    edits.push((await redirect(url, embedded, spanOf(target))) ?? { from, to, text, remark })
  }
  return edits
}

/** Out of its brackets, a link's text could open a block. */
function asText(label: string): string {
  return /^(?:\p{L}|!\[)/u.test(label) ? label : `<span>${label}</span>`
}
