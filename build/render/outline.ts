import type { ElementContent, Root } from 'hast'
import { translationsOf } from '../join/summary.ts'
import type { Heading, Section } from './article.ts'
import { inlineTags } from './inline-tags.ts'
import { isUnlisted, ownText, phraseText } from './tree.ts'

/** The page's headings, and the text under each, without what is unlisted. */
export function outline(tree: Root): { headings: Heading[]; sections: Section[] } {
  const headings: Heading[] = []
  let section: Section = { id: '', heading: '', text: '' }
  const sections = [section]
  const visit = (node: ElementContent): void => {
    if (isUnlisted(node)) return
    if (node.type !== 'element' || node.data?.text !== undefined) section.text += ownText(node)
    else if (/^h[1-6]$/.test(node.tagName) && node.properties.id) {
      const id = String(node.properties.id)
      const text = phraseText(node.children)
      const translations = translationsOf(node.children, phraseText)
      headings.push({ depth: Number(node.tagName[1]), id, text, ...(translations && { translations }) })
      section = { id, heading: [text, ...Object.values(translations ?? {})].join(' · '), text: '' }
      sections.push(section)
    } else {
      const gap = inlineTags.has(node.tagName) ? '' : ' '
      section.text += gap + (node.properties.alt ?? '')
      node.children.forEach(visit)
      section.text += gap
    }
  }
  for (const node of tree.children) if (node.type !== 'doctype') visit(node)
  for (const each of sections) each.text = each.text.replace(/\s{2,}|[\n\t]/g, ' ').trim()
  return { headings, sections: sections.filter(({ id, text }) => id || text) }
}

/** The ids of elements. Those inside raw HTML are not seen. */
export function elementIds(node: Root | ElementContent, ids: Set<string>): Set<string> {
  if (node.type === 'element' && node.properties.id) ids.add(String(node.properties.id))
  if ('children' in node) for (const child of node.children) if (child.type === 'element') elementIds(child, ids)
  return ids
}
