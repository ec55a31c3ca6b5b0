// Attributes with which Pandoc, Quarto and their filters keep something off a page.
import { type Attributes, classesOf } from '../attributes.ts'
import { hiddenByTag } from './words.ts'

const withheld = /(?:^|[-_])(?:solutions?|answers?|soln?)(?:$|[-_])/i
const notForReaders =
  /^(?:notes|comment|d-none)$|(?:^|[-_])(?:speaker|instructors?|teachers?|staff|graders?|rubric|private|secret|draft|hidden|todo)(?:$|[-_])/i

/** The class or attribute that asks to hide an element from a web page, as it would be typed. */
export function hidingAttribute(attributes: Attributes): string | undefined {
  const classes = classesOf(attributes)
  const conditions = Object.entries(attributes).filter(([key]) => /^(?:when|unless)-/.test(key))
  const isForHtml = conditions.every(([key, value]) => /^html/.test(value) === key.startsWith('when'))
  // A profile or a setting may be either way, so only formats can be decided.
  const decisive = conditions.find(([key]) => !key.endsWith('-format'))
  const isHidden = classes.includes('content-hidden') ? isForHtml : !isForHtml
  const [key, value] = decisive ?? (isHidden ? conditions[0] : undefined) ?? []
  if (key) return `${key}="${value}"`
  const hiding = classes.find((name) =>
    name === 'content-hidden' ? isHidden : hiddenByTag(name) || notForReaders.test(name) || withheld.test(name),
  )
  if (hiding) return `.${hiding}`
  if (/\bdisplay\s*:\s*none|\bvisibility\s*:\s*hidden/i.test(attributes.style ?? ''))
    return `style="${attributes.style}"`
  return attributes.visibility === 'hidden' ? 'visibility="hidden"' : 'hidden' in attributes ? 'hidden' : undefined
}

/** The message and remedy for a mark that hides something elsewhere, or is a typo for one that does. */
export function notHidden(mark: string, meant = mark): [message: string, remedy: string] {
  const comment = 'To keep it off the page, put it between `<!--` and `-->`.'
  const remedy = withheld.test(meant.replace(/\W/g, '-'))
    ? `Put it in a \`:::solution\` block, which \`solutions: false\` withholds. ${comment}`
    : comment
  return [`\`${mark}\` hides nothing here, so the text would be published.`, remedy]
}
