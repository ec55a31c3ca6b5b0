import type { Heading, PhrasingContent, Root } from 'mdast'
import type { FrontMatter } from '../front-matter.ts'
import { mayHoldBlocks, walk } from '../nodes.ts'
import { plainPhrase } from '../placeholders.ts'
import { locator, type Source } from '../places.ts'

/** A setting that is text, with its placeholders and translations. */
export function settingPhrase(
  name: 'title' | 'description',
  matter: FrontMatter,
  source: Source,
  languages: string[],
): PhrasingContent[] | undefined {
  const text = matter.settings[name]?.trim().replace(/\s*\n\s*/g, ' ')
  const position = matter.positions[name]
  if (!text) return undefined
  // YAML may have folded several lines into one, so each placeholder is searched for from the setting onwards.
  const start = position?.start.line ?? 1
  const below = source.source
    .slice(0, matter.length)
    .split('\n')
    .slice(start - 1)
    .join('\n')
  const phrase = (part: string): PhrasingContent[] =>
    plainPhrase(part, (_, typed) => locator(source, { line: start, column: 1 }, below)(below.indexOf(typed), typed))
  const others = languages.slice(1)
  const [own = '', ...marked] = others.length > 0 ? text.split(new RegExp(` \\[(${others.join('|')})\\] `)) : [text]
  if (marked.length === 0) return phrase(own)
  const translated = marked.filter((_, index) => index % 2 === 0)
  const versions = translated.map(
    (translation, index): PhrasingContent => ({
      type: 'version',
      children: phrase(marked[2 * index + 1] ?? ''),
      data: { translation },
    }),
  )
  return [{ type: 'version', children: phrase(own), data: { translated } }, ...versions]
}

/** The text of some phrasing as the author typed it, without its markup or translations. */
export function typedText(nodes: PhrasingContent[]): string {
  let text = ''
  for (const node of nodes) {
    walk(node, (each) => {
      if (each.type === 'rawPiece') text += each.text
      else if ('value' in each && each.type !== 'rawUrl') text += each.value
      return !each.data?.translation
    })
  }
  return text.trim()
}

/** Takes the lesson's title out of the tree. The page has one `h1`, so any other moves down with the headings under it. */
export function takeTitle(tree: Root, given: PhrasingContent[] | undefined, id: string): Heading {
  const index = tree.children.findIndex(
    (node) => node.type === 'heading' && node.depth === 1 && node.children.length > 0,
  )
  const heading = tree.children[index] as Heading | undefined
  const isTitle = heading && (!given || typedText(given) === typedText(heading.children))
  if (isTitle) tree.children.splice(index, 1)

  let shift = 0
  walk(tree, (node) => {
    if (node.type !== 'heading') return mayHoldBlocks(node)
    if (node.depth === 1) shift = 1
    node.depth = Math.min(6, node.depth + shift) as Heading['depth']
    return false
  })
  if (isTitle) return heading

  const [name = id, folder] = id.split('/').reverse()
  const children = given ?? [{ type: 'text', value: name === 'index' ? (folder ?? name) : name }]
  return { type: 'heading', depth: 1, children: withTranslations(children, tree) }
}

/** Translations that open the lesson are those of its title. */
function withTranslations(title: PhrasingContent[], tree: Root): PhrasingContent[] {
  const versions: PhrasingContent[] = []
  for (let [first] = tree.children; first?.type === 'paragraph' && first.data?.translation; [first] = tree.children) {
    tree.children.shift()
    versions.push({ ...first, type: 'version' })
  }
  const translated = versions.flatMap((version) => version.data?.translation ?? [])
  return versions.length > 0 ? [{ type: 'version', children: title, data: { translated } }, ...versions] : title
}
