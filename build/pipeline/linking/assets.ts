import { readFileSync } from 'node:fs'
import path from 'node:path'
import type { Asset } from '../../join/joined.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import { isOutside } from '../../shared/paths.ts'
import type { SiteFile } from '../../theme/site.ts'
import type { Project } from '../project.ts'
import { isMarkdown } from '../sources/find-lessons.ts'
import { realNameOf } from '../sources/linked-folders.ts'
import { isInSamePackage } from '../sources/workspaces.ts'

interface Copies {
  /** The key of each is the digest of its content, by which the writer notices a change after it was checked. */
  files: (SiteFile & { isCopy: true })[]
  inputs: Input[]
  diagnostics: Diagnostic[]
}

/** The files that pages link to or embed, each once. */
export function copyAssets(project: Project, assets: Asset[]): Copies {
  const { root, fingerprints } = project
  const copies: Copies = { files: [], inputs: [], diagnostics: [] }
  const copied = new Set<string>()
  for (const { source, path: target, place } of assets) {
    if (copied.has(`${source} ${target}`)) continue
    const refusal = refuseCopying(project, source, place)
    copies.inputs.push(fingerprints.input('link', source))
    if (refusal) copies.diagnostics.push(refusal)
    else {
      const content = (): Buffer => readFileSync(path.join(root, source))
      copies.inputs.push(fingerprints.input('content', source))
      copies.files.push({
        path: target,
        key: fingerprints.of('content', source),
        content,
        origin: source,
        isCopy: true,
      })
      copied.add(`${source} ${target}`)
    }
  }
  return copies
}

/** Why a file that a page links to may not be copied. Markdown keeps its comments and hidden cells, so it never is. */
export function refuseCopying(project: Project, source: string, place: Place): Diagnostic | undefined {
  const refusal = refusePublishing(project, source, place)
  if (refusal || ![source, realNameOf(project, source)].some(isMarkdown)) return refusal
  const message = `\`${source}\` is Markdown that is not a lesson, so it has no page. It is not published as it stands.`
  const remedy = 'To publish it, make it a lesson. To offer it as a download, copy it to a name such as `notes.txt`.'
  return error('asset', place, message, remedy)
}

/** Why a file, given relative to the project, may not go into the site. A symlink's target is checked too. */
export function refusePublishing(
  project: Pick<Project, 'root' | 'files' | 'fingerprints'>,
  source: string,
  place: Place,
): Diagnostic | undefined {
  const kind = project.fingerprints.of('exists', source)
  const owner = place.file.endsWith('.css') ? 'style sheet' : 'lesson'
  const real = kind === 'file' ? realNameOf(project, source) : source
  // A package's style sheet may use the package's fonts, wherever the package manager has put them.
  const isPackages = kind === 'file' && owner === 'style sheet' && isInSamePackage(project.root, place.file, source)
  if (isPackages) return undefined
  const refuse = (cause: string, remedy: string): Diagnostic => error('asset', place, `\`${source}\` ${cause}.`, remedy)
  if ([source, real].some(isOutside))
    return refuse('is outside the project, so it cannot be published', `Copy it to a place beside the ${owner}.`)
  if ([source, real].some((file) => /(?:^|\/)\.[^/]/.test(file))) {
    const remedy = 'If it is meant to be public, copy it to a name and folder that do not start with a dot.'
    return refuse('is a dot-file, or is in a dot-folder, so it cannot be published', remedy)
  }
  if (kind === 'folder') return refuse('is a folder without lessons', 'Link to a file in it.')
  if (kind !== 'file') {
    const remedy = `Check its name and letter case. Paths start from the ${owner}'s folder.`
    return error('asset', place, `There is no file \`${source}\`.`, remedy)
  }
  if (/^lessons\/(?:[^_/][^/]*\/)*[^_/][^/]*\.md$/i.test(real))
    return refuse("is a lesson's source, with its hidden cells", 'Link to its page, as in `[text](other.md)`.')
  return undefined
}
