import type { Element, ElementContent } from 'hast'
import { referenceMark } from '../../join/marks.ts'
import { referenceText, referenceTexts } from '../../join/references.ts'
import type { CrossReference } from '../../lesson/nodes.ts'
import type { Handler, Page } from '../page.ts'
import { element } from '../tree.ts'

export function referenceLink(label: string, content: ElementContent | string, { lang }: Page): Element {
  return element('a', { href: referenceMark({ label, form: 'url', lang }), dataPreview: true }, [content])
}

export const reference: Handler<CrossReference> = (_state, node, page) => {
  if (page.linkless || node.within) return { type: 'text', value: referenceText(node, page.lang) }
  return referenceTexts(node, page.lang).flatMap((text, at): ElementContent[] => {
    const link = referenceLink(node.labels[at] as string, text, page)
    return at > 0 ? [{ type: 'text', value: ', ' }, link] : [link]
  })
}
