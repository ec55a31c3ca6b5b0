import { all } from '../client/dom.ts'

const sheet = new CSSStyleSheet()

/**
 * Browsers lack CSS's `string-set`, so each chapter gets a named page with its title, in the chosen language. The title
 * runs at the foot, since a chapter's first page cannot be told from the others, and would have it twice at its head.
 */
export function addRunningTitles(): void {
  const chapters = all('.chapter:not(.part) > header')
  // All are read before any is changed, so that the page is laid out once.
  const titles = chapters.map((header) => all(':scope > :is(.chapter-number, h1)', header).map(oneLine).join('  ·  '))
  const rules = titles.map((title, at) => `@page chapter${at}{@bottom-left{content:"${CSS.escape(title)}"}}`)
  sheet.replaceSync(rules.join(''))
  for (const [at, header] of chapters.entries()) header.parentElement?.style.setProperty('page', `chapter${at}`)
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet)
}

/** A translation stands on a line of its own, and so does each symbol of a formula. */
function oneLine(element: HTMLElement): string {
  const [first = element] = all(':scope > :is([data-translated], .translation)', element).filter(
    (each) => each.offsetParent,
  )
  // biome-ignore lint/performance/useDomNodeTextContent: hidden languages must be left out.
  return first.innerText.replaceAll('\n', '')
}
