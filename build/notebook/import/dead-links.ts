import { unescape as unescapeUrl } from 'node:querystring'
import { slug } from 'github-slugger'
import type { Definition, RootContent } from 'mdast'
import { Links } from '../../join/links.ts'
import { escapeMarkdown } from '../../shared/escape.ts'
import { type Span, spanFinder } from '../offsets.ts'
import type { CheckedLesson } from './check-lesson.ts'
import type { LessonFiles } from './lesson-files.ts'
import type { Edit } from './segments.ts'

/** Points each dead link or image at what it must have meant, or else leaves only its text. */
export async function linkEdits({ lesson, nodes, anchors }: CheckedLesson, files: LessonFiles): Promise<Edit[]> {
  const { source, file } = lesson
  const spanOf = spanFinder(source)
  const definitions = new Map<string, Definition>()
  for (const node of nodes.toReversed()) if (node.type === 'definition') definitions.set(node.identifier, node)
  // Figures have no anchors until their cells run.
  const figures = lesson.cells.flatMap(({ code }) =>
    Array.from(code.matchAll(/\bfigure\(\s*['"](?:fig-)?([^'"]+)/g), ([, name]) => `fig-${name}`),
  )
  const own = new Set([...anchors, ...figures])
  const isOwn = (anchor: string): boolean => own.has(anchor) || /^top$/i.test(anchor)

  async function leadsSomewhere(url: string, embedded: boolean, attribute?: string): Promise<boolean> {
    const links = new Links(lesson)
    if (attribute) links.resolveAttribute(attribute, url, { file })
    else links.resolve(url, { file }, embedded)
    for (const { page, anchor, fallback } of links.pages) {
      const known = page === lesson.id ? anchors : await files.anchorsOf(page)
      if (known ? anchor && !known.includes(anchor) : !(fallback && files.hasFile(fallback.source))) return false
    }
    return (
      links.assets.every((asset) => files.hasFile(asset.source)) && links.anchors.every(({ anchor }) => isOwn(anchor))
    )
  }

  async function redirect(url: string, embedded: boolean, { from, to }: Span): Promise<Edit | undefined> {
    const at = source.slice(from, to).lastIndexOf(url)
    // Jupyter's anchors keep their capitals and punctuation.
    const others =
      at < 0 ? [] : url.startsWith('#') ? [`#${slug(unescapeUrl(url.slice(1)))}`] : files.alternatives(url, embedded)
    for (const text of others) {
      if (await leadsSomewhere(text, embedded)) return { from: from + at, to: from + at + url.length, text }
    }
    return undefined
  }

  const edits: Edit[] = []
  for (const node of nodes) {
    const target =
      node.type === 'linkReference' || node.type === 'imageReference' ? definitions.get(node.identifier) : node
    const url = target && node.type !== 'definition' ? urlOf(target) : undefined
    const attribute = node.type === 'rawUrl' ? node.attribute : undefined
    const embedded = attribute ? !attribute.endsWith('href') : node.type.startsWith('image')
    if (!target || url === undefined) continue
    if (!url.startsWith('attachment:') && (await leadsSomewhere(url, embedded, attribute))) continue
    const { from, to } = spanOf(node)
    const todo = `\`${url}\` is not in this project, so ${embedded ? 'it' : 'the link'} is left out.`
    const children = 'children' in node ? node.children.map(spanOf) : []
    const label =
      'alt' in node ? escapeMarkdown(node.alt ?? '') : source.slice(children[0]?.from ?? 0, children.at(-1)?.to ?? 0)
    const text = attribute ? `data-${source.slice(from, to)}` : asText(label || escapeMarkdown(url))
    edits.push((await redirect(url, embedded, spanOf(target))) ?? { from, to, text, todo })
  }
  return edits
}

function urlOf(node: RootContent): string | undefined {
  if (node.type === 'rawUrl') return node.value
  return 'url' in node ? node.url : undefined
}

/** Out of its brackets, a link's text could open a block. */
function asText(label: string): string {
  return /^(?:\p{L}|!\[)/u.test(label) ? label : `<span>${label}</span>`
}
