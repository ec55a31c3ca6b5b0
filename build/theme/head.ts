import { fileUrl, isFolderPage } from '../lesson/paths.ts'
import { browserFile } from '../package/dist.ts'
import { publicUrl } from './addresses.ts'
import { assetFolder, assetUrl, scripts, styleSheets } from './assets.ts'
import { attribute, type Html, html, raw } from './html.ts'
import { languageChoices, tabTitle } from './languages.ts'
import type { View } from './view.ts'

const replacePath = (path: string): string => `history.replaceState(null,"",${path}+location.search+location.hash)`

// docs/site.md has the hashes of these, for a host's CSP.
const addSlash = String.raw`/(\/|\/index|\.html)$/.test(location.pathname)||${replacePath('location.pathname+"/"')}`
const dropSlash = String.raw`/.\/$/.test(location.pathname)&&${replacePath('location.pathname.slice(0,-1)')}`

export function metadata(view: View): Html {
  const { site, link, description, listing } = view
  const url = site.url && link.id !== '404' && publicUrl(site.url, link.id)
  const summary = description ?? site.description
  return html`<meta charset="utf-8">
    <meta name="generator" content="Showwork">
    <meta name="viewport" content="width=device-width,initial-scale=1">
    <title${attribute('lang', link.titleLang)}>${tabTitle(view)}</title>${languageChoices(view)}
    ${summary && html`<meta name="description" content="${summary}"><meta property="og:description" content="${summary}">`}
    <meta property="og:title" content="${link.title}">
    <meta property="og:site_name" content="${site.home.title}">
    <meta property="og:type" content="${listing ? 'website' : 'article'}">
    <meta name="twitter:card" content="summary">
    ${url && html`<meta property="og:url" content="${url}"><link rel="canonical" href="${url}">`}
    ${(link.draft || link.id === '404') && html`<meta name="robots" content="noindex">`}`
}

/**
 * The script is not deferred, since it applies the remembered theme and language before the first paint. A feature's
 * script holds `page.js` too, which is lighter than loading both.
 */
export function linkedAssets({ site, link }: View, assets: string[]): Html {
  const code = scripts(assets).map((name) => html`<script src="${assetUrl(link.id, name)}"></script>`)
  const sheets = styleSheets(assets).map((name) => html`<link rel="stylesheet" href="${assetUrl(link.id, name)}">`)
  const custom = `${fileUrl(link.id, `${assetFolder}/custom.css`)}?${site.cssVersion}`
  return html`${ownAddress(link.id)}<link rel="icon" href="${fileUrl(link.id, `${assetFolder}/icon.svg`)}">
    ${code}${sheets}${site.cssVersion && html`<link rel="stylesheet" href="${custom}">`}`
}

/**
 * Hosts serve `course/index.html` as `course`, or `lesson.html` as `lesson/`, where each relative link is a folder off.
 * This corrects the URL without a request, since the host would undo a redirect. It must come before any link to a file.
 */
function ownAddress(id: string): Html {
  return html`<script>${raw(isFolderPage(id) ? addSlash : dropSlash)}</script>`
}

/**
 * A host serves 404.html at whatever URL was requested, so its relative links may lead anywhere. It carries its own
 * styles, and a script that looks for the site's root.
 */
export function inlinedAssets(assets: string[], css = ''): Html {
  const sheets = styleSheets(assets).map(browserFile)
  const styles = [...sheets, css].filter(Boolean).map((sheet) => raw(sheet.replace(/<(?=\/style)/gi, '\\3c ')))
  return html`${styles.map((sheet) => html`<style>${sheet}</style>`)}<script>${raw(browserFile('not-found.js'))}</script>`
}
