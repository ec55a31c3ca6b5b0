import type { Hit } from '../search/engine.ts'
import { excerpt } from '../search/excerpt.ts'
import { root } from './site.ts'

function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag)
  made.append(...children)
  return made
}

export function resultItem({ page, section, terms }: Hit, readerLang: string): HTMLElement {
  const [anchor, heading, text] = section
  const marked = (source: string): (Node | string)[] =>
    excerpt(source, terms).map((stretch) => (stretch.matched ? element('mark', stretch.text) : stretch.text))
  const title = marked(page.translations?.[readerLang] ?? page.title)
  const place = element('strong', ...title, ...(heading ? [' › ', ...marked(heading)] : []))
  const link = element('a', place, ' ', element('span', ...marked(text)))
  link.href = new URL(page.url + (anchor && `#${encodeURIComponent(anchor)}`), root).href
  return Object.assign(element('li', link), { lang: page.lang, dir: 'auto' })
}
