// The reader's theme and language. From `file://`, pages that share no localStorage still share cookies.
import { all } from './dom.ts'
import { isStorageShared, readStored, storageKey, writeStored } from './storage.ts'

const page = document.documentElement
export const systemDark = matchMedia('(prefers-color-scheme: dark)')
const languageRules = document.head.appendChild(document.createElement('style')).sheet ?? adoptedSheet()

const cookieStart = (name: string): string => `${encodeURIComponent(storageKey(name))}=`

function readChoice(name: string): string | undefined {
  return (isStorageShared ? '' : document.cookie).split(cookieStart(name))[1]?.split(';')[0] ?? readStored(name)
}

function writeChoice(name: string, value: string): void {
  writeStored(name, value)
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is asynchronous, and absent from `file://`.
  if (!isStorageShared) document.cookie = `${cookieStart(name)}${value};path=/;max-age=31536000`
}

function isDark(): boolean {
  return page.dataset.theme ? page.dataset.theme === 'dark' : systemDark.matches
}

export function showTheme(theme = readChoice('theme')): void {
  if (theme) page.dataset.theme = theme
  document.querySelector('[data-action=theme]')?.setAttribute('aria-pressed', String(isDark()))
}

export function switchTheme(): void {
  const theme = isDark() ? 'light' : 'dark'
  writeChoice('theme', theme)
  showTheme(theme)
}

/** For a host whose CSP forbids `<style>`. It is only the fallback, since Safari lacks it before 16.4. */
function adoptedSheet(): CSSStyleSheet {
  const sheet = new CSSStyleSheet()
  document.adoptedStyleSheets = [sheet]
  return sheet
}

/** A language that the page does not offer shows everything, as does the empty choice. */
export function showLanguage(wanted = readChoice('language')): void {
  const offered = all<HTMLMetaElement>('meta[name=tab]')
  const chosen = offered.find((each) => each.lang === wanted)
  const shown = chosen ?? offered[0]
  const lang = chosen?.lang ?? ''
  if (shown) [page.lang, page.dir, document.title] = [shown.lang, shown.dir, shown.content]
  if (lang) page.dataset.language = lang
  else delete page.dataset.language
  // CSS cannot compare two attributes, so the rules are written for the chosen language.
  while (languageRules.cssRules.length > 0) languageRules.deleteRule(0)
  if (lang) {
    languageRules.insertRule(`[data-translated~="${lang}"],.translation:not([lang="${lang}"]){display:none!important}`)
    languageRules.insertRule(`.variant[lang="${lang}"]{display:inline}`)
  }
  for (const button of all<HTMLButtonElement>('[data-action=language]')) {
    button.setAttribute('aria-pressed', String(button.value === lang))
  }
}

export function switchLanguage(button: HTMLButtonElement): void {
  writeChoice('language', button.value)
  showLanguage(button.value)
}
