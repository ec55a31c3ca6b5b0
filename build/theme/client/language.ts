import { recall, remember } from './site.ts'

const page = document.documentElement
const rules = document.head.appendChild(document.createElement('style'))

/** A language that the page does not offer shows everything, as does the empty choice. */
export function showLanguage(wanted = recall('language') ?? ''): void {
  const others = document.querySelector<HTMLMetaElement>('meta[name=translations]')?.content.split(' ')
  const lang = others && [page.lang, ...others].includes(wanted) ? wanted : ''
  if (lang) page.dataset.language = lang
  else delete page.dataset.language
  // CSS cannot compare two attributes, so the rules are written for the chosen language.
  rules.textContent =
    lang &&
    `[data-translated~="${lang}"],.translation:not([lang="${lang}"]){display:none!important}` +
      `.variant[lang="${lang}"]{display:inline}`
  for (const button of document.querySelectorAll<HTMLButtonElement>('[data-action=language]')) {
    button.setAttribute('aria-pressed', String(button.value === lang))
  }
}

export function switchLanguage(button: HTMLButtonElement): void {
  remember('language', button.value)
  showLanguage(button.value)
}
