import { make } from '../client/dom.ts'
import { loadScript } from '../client/load.ts'
import { excerptOf } from './excerpt.ts'
import { type PreviewedPage, previewSuffix } from './links.ts'

/** The box that previews a link's target, if that can be shown. */
export async function previewOf(link: HTMLAnchorElement): Promise<HTMLElement | undefined> {
  // With all languages shown, the link's own sentence says which the reader is reading.
  const lang = document.documentElement.dataset.language ?? link.closest<HTMLElement>('[lang]')?.lang ?? ''
  const page = link.getAttribute('href')?.startsWith('#') ? undefined : await otherPage(link)
  const root = page ? Object.assign(make('template', ''), { innerHTML: page.html }).content : document
  const id = link.hash.slice(1)
  const target = root.getElementById(id) ?? root.getElementById(decodeURIComponent(id))
  const excerpt = target ? excerptOf(target, lang, link.href) : undefined
  if (!excerpt) return undefined

  excerpt.className = 'prose'
  const box = make('div', target?.localName === 'li' ? 'entry' : '', excerpt)
  if (page) {
    Object.assign(excerpt, { lang: page.lang, dir: page.dir })
    excerpt.querySelector('h1')?.remove()
    const title = page.titles[lang] ?? page.titles[page.lang]
    box.prepend(Object.assign(make('a', 'lesson', title), { href: link.href, tabIndex: -1, dir: 'auto' }))
  }
  return Object.assign(box, { id: 'sw:preview', role: 'tooltip' })
}

/** Only the browser keeps it, so it is as fresh as that page would be. */
async function otherPage({ pathname, href }: HTMLAnchorElement): Promise<PreviewedPage> {
  const { target } = await loadScript(new URL(pathname.replace(/\.html$/, previewSuffix), href))
  const script = target as HTMLScriptElement & { delivery(): PreviewedPage }
  script.remove()
  return script.delivery()
}
