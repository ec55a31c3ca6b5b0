// Finds a search result's words in its section. It reads the page as `render/outline.ts` read the article.
import { inlineTags } from '../../../render/inline-tags.ts'
import { densest } from '../../search/excerpt.ts'
import { terms } from '../../search/terms.ts'
import { bringIntoView, mark, setStyle } from './marks.ts'
import { PageText } from './text.ts'

/** Answers, which a search must not open, and what is not the lesson's text. */
const unsearched = [
  '.hint, .solution, .answer, .covered',
  '.trail, .byline, .actions, .findings, .downloads, .with-icon, .variant, .editing, .fold > summary',
  'script, style, annotation, footer, [hidden], [aria-hidden=true]',
].join()

/** From `heading` to the next one, or with none, from the top of the page. */
function sectionText(heading: Element | null): PageText {
  const section = new PageText()
  let isInside = !heading
  function read(node: Node): void {
    if (node instanceof Text && isInside) section.add(node)
    if (!(node instanceof Element) || node.matches(unsearched)) return
    if (node.matches('.prose :is(h1, h2, h3, h4, h5, h6)[id]:not(.footnotes > *)')) isInside = node === heading
    const gap = inlineTags.has(node.localName) ? '' : ' '
    section.text += gap
    if (!node.matches('img, svg')) node.childNodes.forEach(read)
    else if (isInside) section.add(node, node.getAttribute('alt') ?? node.getAttribute('aria-label') ?? '')
    section.text += gap
  }
  read(document.querySelector('main') as Element)
  return section
}

/** The version of a text around `node` that the reader's choice of language hides. */
function hiddenVersion(node: Node): HTMLElement | undefined {
  const version = node.parentElement?.closest<HTMLElement>('.translation, [data-translated]')
  return version && getComputedStyle(version).display === 'none' ? version : undefined
}

export function showWords(wanted: string[], heading: Element | null): void {
  const section = sectionText(heading)
  const hits = terms(section.text).filter(({ term }) => wanted.includes(term))
  const shown = hits.filter(({ start }) => !hiddenVersion(section.nodeAt(start)))
  const written = shown.filter(({ start }) => section.nodeAt(start) instanceof Text)
  const focus = densest(written) ?? densest(shown) ?? densest(hits)
  if (!focus) return
  const node = section.nodeAt(focus.start)
  const version = hiddenVersion(node)
  if (version) setStyle(version, 'display', 'block')
  if (!(node instanceof Text)) setStyle(node as HTMLElement, 'outline', '3px solid var(--caution)')
  mark([focus, ...hits].map(({ start, end }) => section.range(start, end)))
  bringIntoView(section.range(focus.start, focus.end))
}
