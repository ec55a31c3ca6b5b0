import path from 'node:path'
import { API, flattenDiagnosticMessage, type Program } from 'typescript/async'
import type { Diagnostic as TsDiagnostic } from 'typescript/proto'
import type { Lesson } from '../../lesson/lesson.ts'
import { distFolder } from '../../package/dist.ts'
import { programsOf } from '../../pipeline/running/programs.ts'
import { type Diagnostic, error, type Place } from '../../shared/diagnostic.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import { projectPath } from '../../shared/paths.ts'
import { cellParser, loadPrograms } from './compiler.ts'
import { isFalseAlarm } from './false-alarms.ts'
import { type LessonModule, moduleOf, withoutAliases } from './module.ts'
import { pnpFileSystem } from './pnp-file-system.ts'
import { mark } from './versions.ts'

export interface TypeErrors {
  /** What the compiler could not parse. Such a file has no entry in `types`. */
  syntax: Diagnostic[]
  types: Diagnostic[]
}

/** Checks the lessons' cells, and the helper files that they import, in one run of the compiler. Use `withImported` first. */
export async function checkTypes(root: string, lessons: Lesson[]): Promise<TypeErrors> {
  const compiler = new API({ cwd: root, fs: pnpFileSystem() })
  const parse = cellParser(compiler)
  // A lesson has a module of its own, and one for each exercise's solution.
  const modulesOf = (lesson: Lesson): Promise<LessonModule>[] =>
    programsOf(lesson)
      .filter(({ attempt }) => attempt !== 'starter')
      .map((program) => moduleOf(lesson, program, parse))
  try {
    const modules = await Promise.all(lessons.flatMap(modulesOf))
    const byFile = new Map(modules.map((module, index) => [fileOf(module, index), module]))
    return await compile(root, byFile, compiler)
  } finally {
    await compiler.close()
  }
}

/**
 * A module is a virtual file in its lesson's folder, so that its imports resolve as they do when it runs. For
 * `./train.md` the compiler tries `./train.md.ts`, but it skips a file with `.d.` in its name as mere declarations.
 */
function fileOf({ file, attempt }: LessonModule, index: number): string {
  const isApart = attempt || path.posix.basename(file).includes('.d.')
  return isApart ? `${path.posix.dirname(file)}/${mark}${index}.ts` : `${file}.ts`
}

/** What an import finds in place of a lesson's module, if that has another name. */
function standIn(name: string, { file, attempt }: LessonModule): [file: string, text: string][] {
  const from = `'./${path.posix.basename(name)}'`
  const text = `export * from ${from}; export { default } from ${from}`
  return attempt || name === `${file}.ts` ? [] : [[`${file}.ts`, text]]
}

async function compile(root: string, modules: Map<string, LessonModule>, compiler: API): Promise<TypeErrors> {
  const files = [...modules]
    .flatMap(([file, module]) => [[file, module.text] as const, ...standIn(file, module)])
    .map(([file, text]): [string, string] => [path.join(root, file), text])
  const programs = await loadPrograms(compiler, root, files)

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
    .replace(/(?<=\.md)\.ts\b/gi, '')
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
