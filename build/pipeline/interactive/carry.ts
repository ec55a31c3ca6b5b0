// What a lesson takes along when it runs away from its project: in a reader's browser, or as an export.
import { readFileSync } from 'node:fs'
import path from 'node:path'
import type { Bundler } from '../../executor/node/bundler.ts'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import { ENTRY } from '../../executor/node/bundling/names.ts'
import type { Platform } from '../../executor/node/bundling/plugin.ts'
import { needsBundle } from '../../executor/node/module-home.ts'
import type { Need, Run } from '../../executor/program.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { Parcel } from '../../notebook/description.ts'
import { asComment, licenceNotices } from '../../package/licences.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import { escapeRegExp } from '../../shared/escape-regexp.ts'
import type { Input } from '../../shared/inputs.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import { projectPath } from '../../shared/paths.ts'
import { nameThroughLinks, realFolderOf } from '../linked-folders.ts'
import type { Project } from '../project.ts'
import { workspacePackages } from '../workspaces.ts'

/** A lesson that has run. */
export interface Gathering {
  project: Project
  lesson: Lesson
  /** One for each of the lesson's programs. */
  runs: Run[]
  /** What those runs depended on. */
  inputs: Input[]
  bundler: Bundler
}

/** Whether a need is a helper file or a package. */
export function isBundled({ kind, name }: Need): boolean {
  return kind === 'import' && needsBundle(name)
}

export interface CarriedBundle extends Bundled {
  /** The name of the package that one of `sources` or `inputs` belongs to. */
  packageOf(file: string): string | undefined
}

/** One script with all that the runs imported, if they imported anything. */
export async function bundleImports(gathering: Gathering, platform: Platform): Promise<CarriedBundle | undefined> {
  const { project, lesson, runs, bundler } = gathering
  const imports = runs.flatMap(({ needs = [] }) => needs.filter(isBundled))
  if (imports.length === 0) return undefined
  const specifiers = new Set(imports.map(({ name }) => name))
  const folder = realFolderOf(project.root, lesson.file)
  const bundle = await bundler.bundle(
    [...specifiers],
    [folder, path.join(project.root, path.dirname(lesson.file))],
    platform,
  )
  const workspaces = [...workspacePackages(project.root, bundle)]

  function publicName(file: string): string {
    const [home, name] = workspaces.find(([each]) => file.startsWith(`${each}/`)) ?? []
    return home ? `node_modules/${name}${file.slice(home.length)}` : carriedName(gathering, file)
  }
  // The code names its files, and where packages and linked courses lie on this machine is nobody else's business.
  const entry = projectPath(project.root, path.join(folder, ENTRY))
  const code = [entry, ...Object.keys(bundle.sources)]
    .filter((file) => !installedPackageOf(file) && publicName(file) !== file)
    .reduce(
      (text, file) => text.replace(new RegExp(`(?<=["' ])${escapeRegExp(file)}`, 'g'), () => publicName(file)),
      bundle.code,
    )
    .replace(/(?<=["' ])\.\.\/[^\n"']*?(?=node_modules\/)/g, '')
  const notices = asComment(licenceNotices(Object.keys(bundle.sources), project.root))
  return {
    ...bundle,
    code: code + notices,
    packageOf: (file) => (installedPackageOf(file) ?? installedPackageOf(publicName(file)))?.name,
  }
}

/** Runs know a linked course's files by their real paths. Away from the project, they lie where the link was. */
export function carriedName({ project: { root }, lesson }: Gathering, file: string): string {
  return nameThroughLinks(root, path.posix.dirname(lesson.file), path.resolve(root, file))
}

/** Away from the project there is no link, so the same path would lead to another file. */
export function refuseBeyondLink(name: string, place: Place): Diagnostic {
  return error(
    'private-file',
    place,
    `\`${name}\` leaves a linked folder by \`..\`, so it cannot be found in a reader's browser or an export.`,
    "Copy the file into the lesson's folder, and read it there.",
  )
}

export function encodeFiles({ root }: Project, files: string[]): Parcel['files'] {
  const sorted = [...new Set(files)].sort()
  return Object.fromEntries(sorted.map((file) => [file, readFileSync(path.join(root, file), 'base64')]))
}
