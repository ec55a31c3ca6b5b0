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
  const add = (text: string, lang?: string): void => {
    if (!lang) section.text += text
    else {
      section.translations ??= {}
      const [heading = '', before = ''] = section.translations[lang] ?? []
      section.translations[lang] = [heading, before + text]
    }
  }
  const visit = (node: ElementContent, outerLang?: string): void => {
    if (isUnlisted(node)) return
    const lang = node.data?.translation ?? outerLang
    if (node.type !== 'element' || node.data?.text !== undefined) add(ownText(node), lang)
    else if (/^h[1-6]$/.test(node.tagName) && node.properties.id) {
      const id = String(node.properties.id)
      const text = phraseText(node.children)
      const translations = translationsOf(node.children, phraseText)
      headings.push({ depth: Number(node.tagName[1]), id, text, ...(translations && { translations }) })
      section = { id, heading: text, text: '' }
      if (translations)
        section.translations = Object.fromEntries(
          Object.entries(translations).map(([each, words]) => [each, [words, '']]),
        )
      sections.push(section)
    } else {
      const gap = inlineTags.has(node.tagName) && lang === outerLang ? '' : ' '
      add(gap + (node.properties.alt ?? ''), lang)
      for (const child of node.children) visit(child, lang)
      add(gap, lang)
    }
  }
  for (const node of tree.children) if (node.type !== 'doctype') visit(node)
  const tidy = (text: string): string => text.replace(/\s{2,}|[\n\t]/g, ' ').trim()
  for (const each of sections) {
    each.text = tidy(each.text)
    for (const translation of Object.values(each.translations ?? {})) translation[1] = tidy(translation[1])
  }
  return { headings, sections: sections.filter(({ id, text, translations }) => id || text || translations) }
}

/** The ids of elements. Those inside raw HTML are not seen. */
export function elementIds(node: Root | ElementContent, ids: Set<string>): Set<string> {
  if (node.type === 'element' && node.properties.id) ids.add(String(node.properties.id))
  if ('children' in node) for (const child of node.children) if (child.type === 'element') elementIds(child, ids)
  return ids
}
