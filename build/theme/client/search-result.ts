import type { Hit } from '../search/engine.ts'
import { excerpt } from '../search/excerpt.ts'
import { make } from './dom.ts'
import { root } from './site.ts'

export function resultItem({ page, section, terms }: Hit, readerLang: string): HTMLElement {
  const [anchor, heading, text] = section
  const marked = (source: string): (Node | string)[] =>
    excerpt(source, terms).map((stretch) => (stretch.matched ? make('mark', '', stretch.text) : stretch.text))
  const title = marked(page.translations?.[readerLang] ?? page.title)
  const place = make('strong', '', ...title, ...(heading ? [' › ', ...marked(heading)] : []))
  const link = make('a', '', place, ' ', make('span', '', ...marked(text)))
  link.href = new URL(page.url + (anchor && `#${encodeURIComponent(anchor)}`), root).href
  return Object.assign(make('li', '', link), { lang: page.lang, dir: 'auto' })
}
