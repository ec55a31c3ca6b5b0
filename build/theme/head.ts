import { fileUrl } from '../lesson/paths.ts'
import { publicUrl } from './addresses.ts'
import { assetFolder, assetUrl, styleSheets } from './assets.ts'
import { type Html, html } from './html.ts'
import { ownAddress } from './own-address.ts'
import type { View } from './view.ts'

export function metadata({ site, link, description, listing }: View): Html {
  const url = site.url && link.id !== '404' && publicUrl(site.url, link.id)
  const suffix = link.title !== site.home.title && ` · ${site.home.title}`
  const summary = description ?? site.description
  return html`<meta charset="utf-8">
    <meta name="generator" content="Showwork">
    <meta name="viewport" content="width=device-width,initial-scale=1">
    <title>${link.title}${suffix}</title>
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
  const script = assets.find((name) => name.endsWith('.js')) ?? 'page.js'
  const sheets = styleSheets(assets).map((name) => html`<link rel="stylesheet" href="${assetUrl(link.id, name)}">`)
  const custom = `${fileUrl(link.id, `${assetFolder}/custom.css`)}?${site.cssVersion}`
  return html`${ownAddress(link.id)}<link rel="icon" href="${fileUrl(link.id, `${assetFolder}/icon.svg`)}">
    <script src="${assetUrl(link.id, script)}"></script>${sheets}${site.cssVersion && html`<link rel="stylesheet" href="${custom}">`}`
}
