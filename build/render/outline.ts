import type { ElementContent, Root, RootContent } from 'hast'
import type { Heading, Section } from './article.ts'
import { phraseText, phraseTranslations } from './tree.ts'

const inline = new Set(['a', 'code', 'del', 'em', 'span', 'strong'])

/** The page's headings, and the text under each, without what is unlisted. */
export function outline(tree: Root): { headings: Heading[]; sections: Section[] } {
  const headings: Heading[] = []
  let section: Section = { id: '', heading: '', text: '' }
  const sections = [section]
  let cited: Set<unknown> | undefined
  // A footnote that only a hint or an answer cites is part of it.
  const isUncited = (node: ElementContent): boolean => {
    if (node.type !== 'element' || node.tagName !== 'li' || !String(node.properties.id).startsWith('sw:fn-'))
      return false
    cited ??= new Set(listedLinks(tree))
    return !cited.has(`#${node.properties.id}`)
  }
  const visit = (node: ElementContent): void => {
    if (node.data?.unlisted || isUncited(node)) return
    if (node.type !== 'element') section.text += node.type === 'text' ? node.value : (node.data?.text ?? '')
    else if (/^h[1-6]$/.test(node.tagName) && node.properties.id) {
      if (node.properties.id === 'footnote-label') return
      const id = String(node.properties.id)
      const text = phraseText(node.children)
      const translations = phraseTranslations(node.children)
      headings.push({ depth: Number(node.tagName[1]), id, text, ...(translations && { translations }) })
      section = { id, heading: [text, ...Object.values(translations ?? {})].join(' · '), text: '' }
      sections.push(section)
    } else if (!node.properties.dataFootnoteBackref && node.properties.dataFootnoteBackref !== '') {
      const gap = inline.has(node.tagName) ? '' : ' '
      section.text += gap + (node.properties.alt ?? '')
      node.children.forEach(visit)
      section.text += gap
    }
  }
  for (const node of tree.children) if (node.type !== 'doctype') visit(node)
  for (const each of sections) each.text = each.text.replace(/\s{2,}|[\n\t]/g, ' ').trim()
  return { headings, sections: sections.filter(({ id, text }) => id || text) }
}

function listedLinks(node: Root | RootContent): unknown[] {
  const tag = node.type === 'element' ? node.tagName : undefined
  // A footnote's number is unlisted wherever it stands.
  if (!('children' in node) || (node.data?.unlisted && tag !== 'sup')) return []
  return node.type === 'element' && tag === 'a' ? [node.properties.href] : node.children.flatMap(listedLinks)
}

/** The ids of elements. Those inside raw HTML are not seen. */
export function elementIds(node: Root | ElementContent, ids: Set<string>): Set<string> {
  if (node.type === 'element' && node.properties.id) ids.add(String(node.properties.id))
  if ('children' in node) for (const child of node.children) if (child.type === 'element') elementIds(child, ids)
  return ids
}
