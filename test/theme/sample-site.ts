import { linkPages } from '../../build/theme/link-pages.ts'
import { siteFiles } from '../../build/theme/site-files.ts'

/** A page as the pipeline would hand it over. `text` is its prose; the other fields go into its summary. */
export function page(id, { text = `Prose of ${id}.`, ...fields } = {}) {
  const summary = {
    file: `lessons/${id}.md`,
    id,
    title: `Title of ${id}`,
    lang: 'en',
    languages: ['en'],
    draft: false,
    interactive: false,
    anchors: [],
    links: [],
    practice: [],
    ...fields,
  }
  const article = {
    html: `<p>${text}</p>`,
    titleHtml: summary.title.replaceAll('<', '&lt;'),
    headings: [],
    sections: [{ id: '', heading: '', text }],
    features: [],
  }
  return { summary, digest: JSON.stringify([summary, article]), article: () => article }
}

export function filesOf(pages, config = {}) {
  const site = { lang: 'en', languages: ['en'], ...config, pages }
  return siteFiles(site, linkPages(site), (id) => pages.find(({ summary }) => summary.id === id).article())
}

/** The text of every file, by path. */
export const rendered = (pages, config) =>
  Object.fromEntries(filesOf(pages, config).map((file) => [file.path, file.content()]))
