// What lets a page turn wholly to the one language that its reader chooses.
import { direction } from '../strings/direction.ts'
import { type Html, html, raw } from './html.ts'
import type { Link } from './outline.ts'
import type { View } from './view.ts'
import { otherLanguages } from './words.ts'

export function tabTitle({ link, site }: View, lang = link.lang): string {
  const titleOf = ({ title, translations, chapter }: Link): string =>
    (chapter ? `${chapter}. ` : '') + (translations?.[lang] ?? title)
  return link.title === site.home.title ? titleOf(link) : `${titleOf(link)} · ${titleOf(site.home)}`
}

/** For `client/choices.ts`, which needs them before the first paint. The page's own language is first. */
export function languageChoices(view: View): Html {
  const own = view.link.lang
  const others = otherLanguages(view)
  if (others.length === 0) return html``
  const choice = (lang: string): Html =>
    html`<meta name="tab" lang="${lang}" dir="${direction(lang)}" content="${tabTitle(view, lang)}">`
  const opposite = others.filter((lang) => direction(lang) !== direction(own))
  return html`<meta name="translations" content="${others.join(' ')}">${[own, ...others].map(choice)}
    ${opposite.length > 0 && html`<style>${raw(untranslatedRules(own, opposite))}</style>`}`
}

/** Choosing a language of the other direction mirrors the page, but for the blocks that have nothing in that language. */
function untranslatedRules(own: string, opposite: string[]): string {
  const rules = opposite.map((lang) => {
    const blocks = `:is(h1,.prose :is(h2,h3,h4,h5,h6,p,ul,ol,li,dl,dt,dd,blockquote,.table,table)):not(:lang(${lang}),:has(:lang(${lang})))`
    // The number of a caption or a theorem is in every language.
    const captions = `:is(figcaption,caption,.statement):not(:has(.translation:lang(${lang})))`
    return `:where([data-language="${lang}"] :is(${blocks},${captions})){direction:${direction(own)}}`
  })
  // Its items' markers stand on both sides.
  const lists = '.prose :where(ul:not([class]),ol:not([class])):where(:has(>.translation)){padding-inline:1.5rem}'
  return `@layer showwork{${rules.join('')}${lists}}`
}
