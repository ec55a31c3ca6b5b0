// The part of a page that a preview shows, as a copy that can stand in any page.
import { all } from '../client/dom.ts'
import { unlessThrown } from '../client/storage.ts'

const heading = /^H[1-6]$/
const closed = 'details:not([open])'
/** What is covered, and what works only in its own place. */
const leftOut = `${closed},.hint,.solution,.answer,.actions,.controls,.downloads,.anchor,[data-source],
  [data-footnote-ref],[data-footnote-backref],button,input,select,textarea,script,style,link,iframe,object,embed,audio,video`
const idPrefix = 'sw:preview:'

/** Nothing, for a target that is still covered: a prediction's output, or part of a hint, solution or answer. */
export function excerptOf(target: Element, lang: string, pageUrl: string): HTMLElement | undefined {
  if (target.closest(closed)) return undefined
  const excerpt = target.ownerDocument.createElement('div')
  excerpt.append(...partsOf(target).map((part) => part.cloneNode(true)))
  for (const element of all(leftOut, excerpt)) element.remove()
  keepLanguage(excerpt, lang)
  for (const element of all('*', excerpt)) detach(element, pageUrl)
  return excerpt
}

function partsOf(target: Element): Node[] {
  // A footnote or a source.
  if (target.localName === 'li') return [...target.childNodes]
  if (heading.test(target.tagName)) return [target, ...openingOf(target)]
  // An exercise's label is on its number.
  return [(target.matches('.kind') && target.closest('.exercise')) || target]
}

/** A section's first paragraph, theorem or exercise, with its translations and the formula that it leads to. */
function openingOf(title: Element): Element[] {
  // A page has its title outside the article.
  let next = title.closest('main > header') ? document.querySelector('article.prose > *') : title.nextElementSibling
  for (; !next?.matches('p,ul,ol,blockquote,.statement,.exercise'); next = next.nextElementSibling)
    if (!next || (heading.test(next.tagName) && next.tagName <= title.tagName)) return []
  const opening = [next]
  for (next = next.nextElementSibling; next?.matches('.translation,.math,.equation'); next = next.nextElementSibling)
    opening.push(next)
  return opening
}

/** The page's own rules know only the languages that it offers. */
function keepLanguage(excerpt: HTMLElement, lang: string): void {
  for (const other of all(`[data-translated~="${lang}"],:is(.translation,.variant):not([lang="${lang}"])`, excerpt))
    other.remove()
  for (const kept of all('.translation,.variant', excerpt)) {
    kept.classList.remove('translation', 'variant')
    kept.hidden = false
  }
}

/** Leaves nothing that the page's scripts or ids would take for their own, and no URL that depends on its page. */
function detach(element: HTMLElement, pageUrl: string): void {
  const isLink = element.localName === 'a'
  // A value is no link here, and the Tab key goes on through the page.
  if (element.hasAttribute('data-key')) element.removeAttribute('href')
  if (isLink || element.hasAttribute('tabindex')) element.setAttribute('tabindex', '-1')
  for (const attribute of [...element.attributes]) {
    const { name, value } = attribute
    if (/^(?:data-|on|srcset$|aria-describedby$)/.test(name)) element.removeAttribute(name)
    else if (name === 'id') attribute.value = idPrefix + value
    else if (!/^(?:src|(?:xlink:)?href)$/.test(name)) attribute.value = value.replace(/url\(['"]?#/g, `$&${idPrefix}`)
    else if (value.startsWith('#') && !isLink) attribute.value = `#${idPrefix}${value.slice(1)}`
    else attribute.value = unlessThrown(() => new URL(value, pageUrl).href) ?? value
  }
}
