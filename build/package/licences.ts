import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { findPackage, installedPackageOf, manifestOf } from '../shared/packages.ts'

/**
 * The licences that must travel with a bundle of `sources`, which are relative to `root`. A package's dependencies are
 * listed too, since its files may have them bundled already. With `own`, the package at `root` comes first.
 */
export function licenceNotices(sources: string[], root: string, { own = false } = {}): string {
  const homes = sources.flatMap((file) => installedPackageOf(path.posix.dirname(file))?.folder ?? [])
  const folders = new Set(homes.map((home) => path.resolve(root, home)))
  for (const folder of folders) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
      const found = !name.startsWith('@types/') && findPackage(name, folder)
      if (found) folders.add(found)
    }
  }
  const notices = [...new Set([...folders].map(noticeOf))].sort()
  return [...(own ? [noticeOf(root)] : []), ...notices].join('\n----\n\n')
}

/** Notices as a comment to put after a script, which may be an expression. */
export function asComment(notices: string): string {
  return notices && `\n/*!\n${notices.replaceAll('*/', '* /')}*/\n`
}

function noticeOf(folder: string): string {
  const { name = path.basename(folder), version, license, author } = manifestOf(folder)
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(?:(?:mit-|un)?licen[cs]e|copying|notice|third.?party)/i.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), 'utf8').replaceAll('\r\n', '\n').trim())
    .sort()
  const owner = typeof author === 'string' ? author : author?.name
  if (texts.length === 0 && owner) texts.push(`By ${owner}. The package has no licence file.`)
  const title = [name, version, typeof license === 'string' && `(${license})`].filter(Boolean).join(' ')
  return `${[title, ...texts].join('\n\n')}\n`
}
