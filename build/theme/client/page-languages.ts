import type { PageLanguages } from '../../strings/variants.ts'
import { pageData } from './dom.ts'

/** For a script that carries the built-in words. The page has those of the config that such scripts use. */
export function pageLanguages(): PageLanguages {
  const lang = document.body.lang || document.documentElement.lang
  const others = document.querySelector<HTMLMetaElement>('meta[name=translations]')?.content.split(' ') ?? []
  return { lang, languages: [lang, ...others], strings: pageData('sw:strings') }
}

export function onLanguageChange(listener: () => void): void {
  const page = document.documentElement
  new MutationObserver(([first]) => {
    if (first?.oldValue !== page.getAttribute('data-language')) listener()
  }).observe(page, { attributeFilter: ['data-language'], attributeOldValue: true })
}
