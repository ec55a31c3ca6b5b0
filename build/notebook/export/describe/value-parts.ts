import type { RootContent } from 'mdast'
import type { Joined } from '../../../join/joined.ts'
import { type Placeholder, walk } from '../../../lesson/nodes.ts'
import type { ValuePart } from '../../description.ts'

/** A placeholder, with what a later run needs in order to show its value as the page does. */
export function valuePart(node: Placeholder, within: ValuePart['within'], { quotes }: Joined): ValuePart {
  const { key, spec, lang, role } = quotes.get(node) ?? { ...node, lang: undefined, role: undefined }
  return { typed: node.value, key, spec, within, lang, role }
}

/** Gives a function that says which language a node stands in. */
export function languageFinder({ lesson, nodes }: Joined): (node: RootContent) => string {
  const languages = new Map<RootContent, string>()
  for (const node of nodes) {
    const lang = node.data?.translation
    if (lang) walk(node, (inner) => languages.set(inner, lang))
  }
  return (node) => languages.get(node) ?? lesson.settings.lang
}
