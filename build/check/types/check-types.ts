import path from 'node:path'
import { flattenDiagnosticMessage, type Program } from 'typescript/async'
import type { Diagnostic as TsDiagnostic } from 'typescript/proto'
import type { Lesson } from '../../lesson/lesson.ts'
import { distFolder } from '../../package/dist.ts'
import { programsOf } from '../../pipeline/programs.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import { projectPath } from '../../shared/paths.ts'
import { type Compiler, startCompiler } from './compiler.ts'
import { isFalseAlarm } from './false-alarms.ts'
import { type LessonModule, moduleOf, type Parse, withoutAliases } from './module.ts'
import { mark } from './versions.ts'

export interface TypeErrors {
  /** What the compiler could not parse. Such a file has no entry in `types`. */
  syntax: Diagnostic[]
  types: Diagnostic[]
}

/** Checks the lessons' cells, and the helper files that they import, in one run of the compiler. */
export async function checkTypes(root: string, lessons: Lesson[]): Promise<TypeErrors> {
  const compiler = startCompiler(root)
  try {
    const modules = (await Promise.all(lessons.map((lesson) => modulesOf(lesson, compiler.parse)))).flat()
    // Each is a virtual file in its lesson's folder, so that its imports resolve as they do when it runs.
    const byFile = new Map(modules.map((module, index) => [`${module.folder}/${mark}${index}.ts`, module]))
    return await compile(root, byFile, compiler)
  } finally {
    await compiler.close()
  }
}

/** The lesson's own module, and one for each exercise's solution. */
function modulesOf(lesson: Lesson, parse: Parse): Promise<LessonModule[]> {
  const trees = new Map<string, ReturnType<Parse>>()
  const parseOnce: Parse = (code) => {
    const tree = trees.get(code) ?? parse(code)
    trees.set(code, tree)
    return tree
  }
  const programs = programsOf(lesson).filter(({ cells, attempt }) => cells.length > 0 && attempt !== 'starter')
  return Promise.all(programs.map((program) => moduleOf(lesson, program, parseOnce)))
}

async function compile(root: string, modules: Map<string, LessonModule>, compiler: Compiler): Promise<TypeErrors> {
  const programs = await compiler.load(inGroups([...modules].map(([file, { text }]) => [path.join(root, file), text])))

  function placeOf({ fileName, pos, end, startPosition }: TsDiagnostic): Place | undefined {
    if (!fileName || !startPosition) return undefined
    const file = projectPath(root, fileName)
    if (modules.has(file)) return modules.get(file)?.locate(pos, end)
    if (installedPackageOf(file) || /\.d\.[cm]?ts$/.test(file)) return undefined
    return { file, line: startPosition.line + 1, column: startPosition.character + 1, length: end - pos }
  }

  function translate(given: TsDiagnostic): Diagnostic[] {
    const place = placeOf(given)
    if (!place) return []
    const notes = (given.relatedInformation ?? []).flatMap((related) => {
      const at = placeOf(related)
      return at ? [{ message: inAuthorsTerms(related.text, root), place: at }] : []
    })
    const message = inAuthorsTerms(flattenDiagnosticMessage(given, '\n'), root)
    const remedy = `Correct the code or its types (TS${given.code}). If it is meant, put \`// @ts-expect-error\` on the line above.`
    return [error('type-error', place, `Type error: ${message}`, remedy, notes)]
  }

  const found = await Promise.all(programs.map(diagnosticsOf))
  return {
    syntax: inReadingOrder(found.flatMap(({ syntax }) => syntax).flatMap(translate)),
    types: inReadingOrder(found.flatMap(({ types }) => types).flatMap(translate)),
  }
}

/** What one lesson declares as global would reach all others in its program, so it gets one to itself. */
function inGroups(files: [string, string][]): [string, string][][] {
  const isApart = ([, text]: [string, string]): boolean => /\bdeclare\s+(?:global|module)\b/.test(text)
  return [files.filter((file) => !isApart(file)), ...files.filter(isApart).map((file) => [file])]
}

async function diagnosticsOf(program: Program): Promise<Record<keyof TypeErrors, readonly TsDiagnostic[]>> {
  const syntax = await program.getSyntacticDiagnostics()
  const broken = new Set(syntax.map(({ fileName }) => fileName))
  const semantic = (await program.getSemanticDiagnostics()).filter(({ fileName }) => !broken.has(fileName))
  const isFalse = await Promise.all(semantic.map((given) => isFalseAlarm(given, program)))
  return { syntax, types: semantic.filter((_, index) => !isFalse[index]) }
}

/** Without aliases, and without the absolute paths of the project and of Showwork. */
function inAuthorsTerms(text: string, root: string): string {
  const withSlashes = (folder: string): string => folder.replaceAll(path.sep, '/')
  return withoutAliases(text)
    .replaceAll(`import("${withSlashes(distFolder)}/types/figure/plot/namespace")`, 'Plot')
    .replaceAll(`${withSlashes(distFolder)}/types/index`, 'showwork')
    .replaceAll(withSlashes(root), '.')
}

/** Each error once, though several programs may import the helper that has it. */
function inReadingOrder(errors: Diagnostic[]): Diagnostic[] {
  const keyed = errors.map((each): [string, Diagnostic] => {
    const { file, line, column } = each.place as Place
    return [`${file}:${line}:${column} ${each.message}`, each]
  })
  const { compare } = new Intl.Collator('en', { numeric: true })
  return [...new Map(keyed)].sort(([a], [b]) => compare(a, b)).map(([, each]) => each)
}
