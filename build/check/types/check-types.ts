import path from 'node:path'
import { flattenDiagnosticMessage } from 'typescript/async'
import type { Diagnostic as Complaint } from 'typescript/proto'
import { type Diagnostic, error, type Place } from '../../diagnostic/diagnostic.ts'
import { projectPath } from '../../executor/host/inputs.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { programsOf } from '../../project/programs.ts'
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
    // To the compiler each lies beside its lesson, so that its imports resolve as they do when it runs.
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
  const program = await compiler.load([...modules].map(([file, { text }]) => [path.join(root, file), text]))

  function placeOf({ fileName, pos, end, startPosition }: Complaint): Place | undefined {
    if (!fileName || !startPosition) return undefined
    const file = projectPath(root, fileName)
    if (modules.has(file)) return modules.get(file)?.locate(pos, end)
    if (/(?:^|\/)node_modules\/|\.d\.[cm]?ts$/.test(file)) return undefined
    return { file, line: startPosition.line + 1, column: startPosition.character + 1, length: end - pos }
  }

  function translate(complaint: Complaint): Diagnostic[] {
    const place = placeOf(complaint)
    if (!place) return []
    const notes = (complaint.relatedInformation ?? []).flatMap((related) => {
      const at = placeOf(related)
      return at ? [{ message: withoutAliases(related.text), place: at }] : []
    })
    const message = withoutAliases(flattenDiagnosticMessage(complaint, '\n')).replaceAll(root, '.')
    const remedy = `Correct the code or its types (TS${complaint.code}). If it is meant, put \`// @ts-expect-error\` on the line above.`
    return [error(place, `Type error: ${message}`, remedy, notes)]
  }

  const unparsed = await program.getSyntacticDiagnostics()
  const broken = new Set(unparsed.map(({ fileName }) => fileName))
  const complaints = (await program.getSemanticDiagnostics()).filter(({ fileName }) => !broken.has(fileName))
  const excused = await Promise.all(complaints.map((complaint) => isFalseAlarm(complaint, program)))
  return {
    syntax: unparsed.flatMap(translate),
    types: complaints.filter((_, index) => !excused[index]).flatMap(translate),
  }
}
