import { all } from '../client/dom.ts'

/**
 * Gives the contents, and the links from tasks to their answers, their page numbers. Browsers lack CSS's
 * `target-counter()`, but while Chromium prints, it lays the pages out one below another.
 */
export function addPageNumbers({ matches }: MediaQueryListEvent): void {
  const links = all<HTMLAnchorElement>('.contents a, .to-answer a')
  const pageOf = matches ? pageFinder() : undefined
  const pages = links.map((link) => pageOf?.(document.getElementById(decodeURIComponent(link.hash.slice(1)))))
  for (const [at, link] of links.entries()) {
    if (pages[at]) link.dataset.folio = `${pages[at]}`
    else delete link.dataset.folio
  }
}

function topOf(element: Element): number {
  return element.getBoundingClientRect().top - document.documentElement.getBoundingClientRect().top
}

/** Nothing, unless each chapter is found at the top of a page: a wrong number is worse than none. */
function pageFinder(): ((target: Element | null) => number | undefined) | undefined {
  // The contents start the second page.
  const [height = 0, ...starts] = all('.contents, .chapter').map(topOf)
  const isPaged = height > 0 && starts.every((top) => Math.abs(top - Math.round(top / height) * height) < 1)
  if (!isPaged) return undefined
  return (target) => (target?.getClientRects().length ? Math.floor((topOf(target) + 1) / height) + 1 : undefined)
}
