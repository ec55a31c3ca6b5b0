import { createHash } from 'node:crypto'
import { fileUrl } from '../lesson/paths.ts'
import { browserFile, noticeFiles } from '../package/dist.ts'
import type { Feature } from '../render/article.ts'
import type { SiteFile } from './site.ts'
import type { View } from './view.ts'
import { otherLanguages } from './words.ts'

/** No lesson's folder starts with an underscore. */
export const assetFolder = '_showwork'

/** What a page loads only when it has the feature. `scripts/entries.ts` has the source of each. */
const byFeature: Record<Feature, string[]> = {
  figure: ['figure.css'],
  picture: ['pictures.css'],
  codeNotes: ['code-notes.css'],
  math: ['math.css'],
  book: ['book.css'],
  wideTable: ['wide-tables.css', 'wide-tables.js'],
  previews: ['previews.js'],
  resultMarks: ['marks.js'],
  sources: ['sources.css'],
  task: ['task.css', 'task.js'],
  numberQuiz: ['number-quiz.css', 'number-quiz.js'],
  interactive: ['work.css', 'work.js'],
  controls: ['controls.css', 'controls.js'],
  quiz: ['work.css', 'work.js'],
  predict: ['predict.css', 'work.js'],
  exercise: ['work.css', 'work.js'],
}

const byRole = {
  translated: ['languages.css'],
  listing: ['listing.css'],
  practice: ['listing.css', 'progress.css', 'progress.js'],
  edition: ['edition.css', 'edition.js'],
  done: ['done.css', 'done.js'],
}

/** Each of these holds those after it, which is lighter than loading them apart. */
const themeSheets = ['controls.css', 'predict.css', 'work.css', 'done.css', 'theme.css']
const workSheetOf = (assets: string[]): string | undefined => themeSheets.find((name) => assets.includes(name))

/** What a page loads beyond the theme, for what its article holds and for its role in the site. */
export function pageAssets(view: View, features: Feature[]): string[] {
  const { link, listing, practice, canBeDone } = view
  const translated = otherLanguages(view).length > 0 ? byRole.translated : []
  if (practice) return [...translated, ...byRole.practice]
  const wanted = new Set([...translated, ...features.flatMap((feature) => byFeature[feature])])
  if (link.chapter) wanted.add('book.css')
  // The files for controls hold these.
  if (features.includes('controls'))
    for (const name of [...byFeature.interactive, ...byFeature.figure]) wanted.delete(name)
  const own = [...wanted]
  if (listing || link.id === '404') return [...own, ...byRole.listing]
  return canBeDone && !workSheetOf(own) ? [...own, ...byRole.done] : own
}

const icon =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#1c5fb0"/>' +
  '<path d="M16 10h0M9 22h0M23 22h0" stroke="#fff" stroke-width="7" stroke-linecap="round"/></svg>'

export function styleSheets(assets: string[]): string[] {
  const theme = workSheetOf(assets) ?? 'theme.css'
  return [theme, ...assets.filter((name) => name.endsWith('.css') && !themeSheets.includes(name))]
}

/** These add to the page's script. Any other takes its place, since it holds `page.js`. */
const addedScripts = ['marks.js', 'wide-tables.js', 'task.js', 'number-quiz.js', 'previews.js']

export function scripts(assets: string[]): string[] {
  const own = assets.find((name) => name.endsWith('.js') && !addedScripts.includes(name))
  return [own ?? 'page.js', ...assets.filter((name) => addedScripts.includes(name))]
}

export function version(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8)
}

const optional = new Set(Object.values({ ...byFeature, ...byRole }).flat())
const linked = [
  'theme.css',
  'page.js',
  'search.js',
  'search.css',
  'landing.js',
  'preview.js',
  'preview.css',
  ...optional,
]
let themeVersion: string | undefined

/** The query string is a hash of the theme, for cache busting. A script passes it on to those that it loads. */
export function assetUrl(fromId: string, name: string): string {
  themeVersion ??= version(linked.map(browserFile).join())
  return `${fileUrl(fromId, `${assetFolder}/${name}`)}?${themeVersion}`
}

export function assetFiles(css: string | undefined): SiteFile[] {
  const files: SiteFile[] = [
    ...[...linked, noticeFiles.theme].map((name) => ({ path: name, key: name, content: () => browserFile(name) })),
    { path: 'icon.svg', key: 'icon', content: () => icon },
    ...(css ? [{ path: 'custom.css', key: css, content: () => css }] : []),
  ]
  return files.map((file) => ({ ...file, path: `${assetFolder}/${file.path}` }))
}
