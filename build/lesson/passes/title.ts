import type { Heading, PhrasingContent, Root } from 'mdast'
import { splitAtMarks } from '../../shared/language-marks.ts'
import type { FrontMatter } from '../front-matter.ts'
import { blocksOf, type Version, walk } from '../nodes.ts'
import { plainPhrase } from '../placeholders.ts'
import { locator, type Source } from '../places.ts'

const version = (children: PhrasingContent[], data: Version['data']): Version => ({ type: 'version', children, data })

/** A setting that is text, with its placeholders and translations. */
export function settingPhrase(
  name: 'title' | 'description',
  matter: FrontMatter,
  source: Source,
  languages: string[],
): PhrasingContent[] | undefined {
  const text = matter.settings[name]?.trim().replace(/\s*\n\s*/g, ' ')
  if (!text) return undefined
  // YAML may have folded several lines into one, so each placeholder is searched for from the setting onwards.
  const start = matter.positions[name]?.start.line ?? 1
  const lines = source.source.slice(0, matter.length).split('\n')
  const below = lines.slice(start - 1).join('\n')
  const phrase = (part: string): PhrasingContent[] =>
    plainPhrase(part, (_, typed) => locator(source, { line: start, column: 1 }, below)(below.indexOf(typed), typed))
  return withVersions(splitAtMarks(text, languages.slice(1)), phrase)
}

/** One phrase of a line and its translations. */
export function withVersions(
  { own, translations }: ReturnType<typeof splitAtMarks>,
  phrase: (text: string) => PhrasingContent[],
): PhrasingContent[] {
  if (translations.length === 0) return phrase(own)
  const translated = translations.map(([lang]) => lang)
  const versions = translations.map(([translation, part]) => version(phrase(part), { translation }))
  return [version(phrase(own), { translated }), ...versions]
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
  for (const node of blocksOf(tree, 'heading')) {
    if (node.depth === 1) shift = 1
    node.depth = Math.min(6, node.depth + shift) as Heading['depth']
  }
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
  const translated = versions.flatMap(({ data }) => data?.translation ?? [])
  return versions.length > 0 ? [version(title, { translated }), ...versions] : title
}
