import { isUtf8 } from 'node:buffer'
import { toJavaScript } from '../../executor/compile/javascript.ts'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import { withoutAttributes } from '../../executor/node/bundling/names.ts'
import type { LessonFiles } from '../../executor/worker/messages.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import { type Input, readInput } from '../../shared/inputs.ts'
import { refusePublishing } from '../linking/assets.ts'
import { programsOf } from '../running/programs.ts'
import {
  bundleImports,
  type CarryContext,
  carriedModules,
  carriedName,
  loweredCells,
  refuseBeyondLink,
} from './carry.ts'
import { importOf, type PlacedNeed, placedNeeds } from './needs.ts'
import { nodeOnly } from './node-only.ts'

export interface BrowserFiles {
  lessonFiles: LessonFiles
  /** The author's helpers and data. */
  files: string[]
  packages: string[]
  /** The values of other lessons. */
  imported: string[]
  inputs: Input[]
  diagnostics: Diagnostic[]
}

/** Collects the data, helper files and packages that the lesson's runs asked for. */
export async function browserFilesOf(context: CarryContext): Promise<BrowserFiles> {
  const { project, lesson, runs } = context
  const needs = placedNeeds(lesson, runs)
  const ofKind = (wanted: PlacedNeed['kind']): PlacedNeed[] => needs.filter(({ kind }) => kind === wanted)
  const bundle = await bundleImports(context, 'browser')
  const { code, diagnostics: ofImports } = await carriedModules(context, bundle)

  const sources = Object.keys(bundle?.sources ?? {})
  const helpers = sources
    .filter((file) => !bundle?.packageOf(file))
    .map((file) => ({
      name: carriedName(context, withoutAttributes(file)),
      place: (bundle && importOf(file, bundle, needs)) ?? { file: lesson.file },
    }))
  const own = [...helpers, ...ofKind('data')]
  const refusals = own.flatMap(({ name, place }) => refusePublishing(project, name, place) ?? [])
  const notes = [{ message: '`interactive: true` publishes all that the lesson needs in order to run.' }]
  const diagnostics = [
    ...refusals.map((refusal) => ({ ...refusal, notes })),
    ...ofKind('beyondLink').map(({ name, place }) => refuseBeyondLink(name, place)),
    ...nodeOnly(context, needs, bundle),
    ...ofImports,
  ]
  const data = diagnostics.length > 0 ? [] : ofKind('data').map(({ name }) => readInput(project.root, name))
  const packages = sources.flatMap((file) => bundle?.packageOf(file) ?? []).map((name) => `node_modules/${name}`)
  return {
    lessonFiles: {
      file: lesson.file,
      data: data.map(({ input: [, file], bytes }) => dataOf(file, bytes)),
      modules: code === undefined ? undefined : modulesOf(code, bundle?.errors),
      erased: erased(lesson),
      lowered: await loweredCells(runs),
    },
    files: [...new Set(own.map(({ name }) => name))].sort(),
    packages: [...new Set(packages)].sort(),
    imported: context.imports?.described ?? [],
    inputs: [
      ...(bundle?.inputs ?? []),
      ...own.map(({ name }) => project.fingerprints.input('link', name)),
      ...data.map(({ input }) => input),
    ],
    diagnostics,
  }
}

function dataOf(file: string, bytes: Buffer): LessonFiles['data'][number] {
  return isUtf8(bytes) ? [file, bytes.toString()] : [file, bytes.toString('base64'), 'base64']
}

function modulesOf(code: string, errors: Bundled['errors'] = []): LessonFiles['modules'] {
  // Without the frames, which have absolute paths.
  return { code, errors: errors.map(([specifier, { message, remedy }]) => [specifier, { message, remedy }]) }
}

function erased(lesson: Lesson): LessonFiles['erased'] {
  const cells = new Set(programsOf(lesson).flatMap((program) => program.cells))
  return [...cells].flatMap((cell): LessonFiles['erased'] => {
    const source = cell.code
    const javascript = toJavaScript(source)
    return 'message' in javascript ? [] : [[source, javascript.code]]
  })
}
