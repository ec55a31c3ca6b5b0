/** `lessons/spam/arms-race.md` has the id `spam/arms-race`. */
export function lessonId(file: string): string {
  // macOS may give a file name in Unicode NFD, while a link has it in NFC.
  return file
    .replace(/^lessons\//, '')
    .replace(/\.md$/i, '')
    .normalize()
}

export function isFolderPage(id: string): boolean {
  return id === 'index' || id.endsWith('/index')
}

/** The relative URL of one page, from another. */
export function pageUrl(fromId: string, toId: string): string {
  return fileUrl(fromId, `${toId}.html`)
}

/** The relative URL of a file of the site, from a page. */
export function fileUrl(fromId: string, sitePath: string): string {
  const from = fromId.split('/').slice(0, -1)
  const to = sitePath.split('/')
  // Some hosts serve a folder's page without its last slash. A URL that goes up to the site's root works there
  // too, since `..` stops at the root of a host.
  const sharable = isFolderPage(fromId) ? 0 : from.length
  let shared = 0
  while (shared < sharable && shared < to.length - 1 && from[shared] === to[shared]) shared++
  return '../'.repeat(from.length - shared) + to.slice(shared).map(encodeURIComponent).join('/')
}
