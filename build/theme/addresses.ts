import { fileUrl } from '../lesson/paths.ts'

/** Where a page is on the web, given the config's `url`. A folder's URL ends with a slash. */
export function publicUrl(siteUrl: string, id: string): string {
  return siteUrl.replace(/\/*$/, '/') + fileUrl('index', `${id}.html`).replace(/(^|\/)index\.html$/, '$1')
}

/** `repo` is a repository's URL, which may end with `/tree/BRANCH/FOLDER`. */
export function editUrl(repo: string, file: string): string {
  const address = repo.replace(/(\.git)?\/*$/, '')
  const [, root = address, place = 'main'] =
    address.match(/^(\w+:\/\/(?:[^/]+\/){2,}?[^/]+?)(?:\/-)?\/(?:tree|blob|edit|src\/branch)\/(.+)$/) ?? []
  const verb = /\/\/[^/]*gitlab/.test(root) ? '-/edit' : root.includes('//codeberg.org/') ? '_edit' : 'edit'
  return `${root}/${verb}/${place}/${fileUrl('index', file)}`
}
