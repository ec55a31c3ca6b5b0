// What a lesson takes along when it runs away from its project: in a reader's browser, or as an export.
import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import path from 'node:path'
import type { Bundler } from '../executor/host/bundler.ts'
import type { Input } from '../executor/host/inputs.ts'
import type { Bundled } from '../executor/host/modules/bundle.ts'
import type { Platform } from '../executor/host/modules/plugin.ts'
import type { Need, Run } from '../executor/program.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Parcel } from '../notebook/description.ts'
import type { Project } from './project.ts'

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

/** Whether a need is a helper or a package, since the kit and Node's modules are the host's to give. */
export function isBundled({ kind, name }: Need): boolean {
  return kind === 'import' && name !== 'showwork' && !isBuiltin(name)
}

/** One script with all that the runs imported, if they imported anything. */
export async function bundleImports(
  { project, lesson, runs, bundler }: Gathering,
  platform: Platform,
): Promise<Bundled | undefined> {
  const imports = runs.flatMap(({ needs = [] }) => needs.filter(isBundled))
  if (imports.length === 0) return undefined
  const specifiers = new Set(imports.map(({ name }) => name))
  const bundle = await bundler.bundle([...specifiers], path.join(project.root, path.dirname(lesson.file)), platform)
  // Packages may be installed anywhere above the project, and the way there is nobody else's business.
  return { ...bundle, code: bundle.code.replace(/(?<=["' ])\.\.\/[^\n"']*?(?=node_modules\/)/g, '') }
}

export function encodeFiles({ root }: Project, files: string[]): Parcel['files'] {
  const sorted = [...new Set(files)].sort()
  return Object.fromEntries(sorted.map((file) => [file, readFileSync(path.join(root, file), 'base64')]))
}
