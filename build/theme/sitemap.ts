import { publicUrl } from './addresses.ts'
import { html } from './html.ts'
import type { SiteFile } from './site.ts'

export function sitemapFile(url: string, ids: string[]): SiteFile {
  const content = (): string =>
    [
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
      ...ids.map((id) => html`<url><loc>${publicUrl(url, id)}</loc></url>`.markup),
      '</urlset>\n',
    ].join('\n')
  return { path: 'sitemap.xml', key: JSON.stringify([url, ids]), content }
}
