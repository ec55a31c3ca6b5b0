import { readChoice, writeChoice } from './choices.ts'
import { all } from './dom.ts'

const page = document.documentElement
const rules = document.head.appendChild(document.createElement('style')).sheet ?? adoptedSheet()

/** For a host whose CSP forbids `<style>`. It is only the fallback, since Safari lacks it before 16.4. */
function adoptedSheet(): CSSStyleSheet {
  const sheet = new CSSStyleSheet()
  document.adoptedStyleSheets = [sheet]
  return sheet
}

/** A language that the page does not offer shows everything, as does the empty choice. */
export function showLanguage(wanted = readChoice('language') ?? ''): void {
  const others = document.querySelector<HTMLMetaElement>('meta[name=translations]')?.content.split(' ')
  const lang = others && [page.lang, ...others].includes(wanted) ? wanted : ''
  if (lang) page.dataset.language = lang
  else delete page.dataset.language
  // CSS cannot compare two attributes, so the rules are written for the chosen language.
  while (rules.cssRules.length > 0) rules.deleteRule(0)
  if (lang) {
    rules.insertRule(`[data-translated~="${lang}"],.translation:not([lang="${lang}"]){display:none!important}`)
    rules.insertRule(`.variant[lang="${lang}"]{display:inline}`)
  }
  for (const button of all<HTMLButtonElement>('[data-action=language]')) {
    button.setAttribute('aria-pressed', String(button.value === lang))
  }
}

export function switchLanguage(button: HTMLButtonElement): void {
  writeChoice('language', button.value)
  showLanguage(button.value)
}
