// The files and packages that go with a lesson that runs outside its project: in a reader's browser, or as an export.
import { readFileSync } from 'node:fs'
import path from 'node:path'
import type { Bundler } from '../../executor/node/bundler.ts'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import { ENTRY } from '../../executor/node/bundling/names.ts'
import type { Platform } from '../../executor/node/bundling/plugin.ts'
import { needsBundle } from '../../executor/node/module-home.ts'
import type { Need, Run } from '../../executor/program.ts'
import type { LessonFiles } from '../../executor/worker/messages.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { CarriedFiles } from '../../notebook/description.ts'
import { asComment, licenceNotices } from '../../package/licences.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import { escapeRegExp } from '../../shared/escape-regexp.ts'
import type { Input } from '../../shared/inputs.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import { projectPath } from '../../shared/paths.ts'
import type { Project } from '../project.ts'
import type { Imports } from '../sharing/imports.ts'
import { nameThroughLinks, realFolderOf } from '../sources/linked-folders.ts'
import { workspacePackages } from '../sources/workspaces.ts'
import type { CarriedImports } from './carry-imports.ts'

/** A lesson that has run. */
export interface CarryContext {
  project: Project
  lesson: Lesson
  /** One for each of the lesson's programs. */
  runs: Run[]
  /** What those runs depended on. */
  inputs: Input[]
  bundler: Bundler
  imports?: Imports
}

export interface CarriedBundle extends Bundled {
  /** The name of the package that one of `sources` or `inputs` belongs to. */
  packageOf(file: string): string | undefined
}

/** One script with all that the runs imported, if they imported anything. */
export async function bundleImports(context: CarryContext, platform: Platform): Promise<CarriedBundle | undefined> {
  const { project, lesson, runs, bundler } = context
  const specifiers = [...new Set(needsOf(runs, 'import'))].filter(needsBundle)
  if (specifiers.length === 0) return undefined
  const folder = realFolderOf(project.root, lesson.file)
  const linkFolder = path.join(project.root, path.dirname(lesson.file))
  const bundle = await bundler.bundle(specifiers, [folder, linkFolder], platform)
  const workspaces = [...workspacePackages(project.root, bundle)]

  function publicName(file: string): string {
    const [home, name] = workspaces.find(([each]) => file.startsWith(`${each}/`)) ?? []
    return home ? `node_modules/${name}${file.slice(home.length)}` : carriedName(context, file)
  }
  // The code has its files' paths, which must not disclose where packages and symlinked courses are on this machine.
  const entry = projectPath(project.root, path.join(folder, ENTRY))
  let { code } = bundle
  for (const file of [entry, ...Object.keys(bundle.sources)]) {
    if (installedPackageOf(file) || publicName(file) === file) continue
    code = code.replace(new RegExp(`(?<=["' ])${escapeRegExp(file)}`, 'g'), () => publicName(file))
  }
  code = code.replace(/(?<=["' ])\.\.\/[^\n"']*?(?=node_modules\/)/g, '')
  const notices = asComment(licenceNotices(Object.keys(bundle.sources), project.root))
  return {
    ...bundle,
    code: code + notices,
    packageOf: (file) => (installedPackageOf(file) ?? installedPackageOf(publicName(file)))?.name,
  }
}

/** The code of a lesson's modules: its `bundle`, and the values that it imports from other lessons. */
export async function carriedModules({ lesson, imports }: CarryContext, bundle?: Bundled): Promise<CarriedImports> {
  if (!imports) return { code: bundle?.code, diagnostics: [] }
  return (await import('./carry-imports.ts')).withImportedValues(lesson, imports, bundle?.code)
}

/** esbuild's output for the cells that needed it, by their code. */
export async function loweredCells(runs: Run[]): Promise<LessonFiles['lowered']> {
  const cells = new Set(needsOf(runs, 'lowered'))
  if (cells.size === 0) return []
  const { lower } = await import('../../executor/node/bundling/lower.ts')
  return await Promise.all([...cells].map(async (code) => [code, await lower(code)]))
}

/** The names of the needs of one kind. */
export function needsOf(runs: Run[], wanted: Need['kind']): string[] {
  return runs.flatMap(({ needs = [] }) => needs.flatMap(({ kind, name }) => (kind === wanted ? name : [])))
}

/** Runs log a symlinked course's files by their real paths. Outside the project, they go where the symlink was. */
export function carriedName({ project: { root }, lesson }: CarryContext, file: string): string {
  return nameThroughLinks(root, path.posix.dirname(lesson.file), path.resolve(root, file))
}

/** Outside the project there is no symlink, so the same path would lead to another file. */
export function refuseBeyondLink(name: string, place: Place): Diagnostic {
  const message = `\`${name}\` leaves a linked folder by \`..\`, so it cannot be found in a reader's browser or an export.`
  return error('private-file', place, message, "Copy the file into the lesson's folder, and read it there.")
}

export function encodeFiles({ root }: Project, files: string[]): CarriedFiles['files'] {
  const sorted = [...new Set(files)].sort()
  return Object.fromEntries(sorted.map((file) => [file, readFileSync(path.join(root, file), 'base64')]))
}
