import path from 'node:path'
import type { SourceFile } from 'typescript/ast'
import { toJavaScript } from '../../executor/compile/javascript.ts'
import { editTracer } from '../../executor/compile/trace.ts'
import { kitNames } from '../../executor/kit/api.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import { placeInCell } from '../../lesson/places.ts'
import type { Program } from '../../pipeline/programs.ts'
import type { Place } from '../../shared/diagnostic.ts'
import { findNames } from './names.ts'
import { helpers, type ParsedCell, rewriteCell } from './rewrite.ts'
import { statementsOf } from './statements.ts'
import { findMeanings, mark } from './versions.ts'

/** A program's cells as one TypeScript module, in which a name that is declared again gets an alias. */
export interface LessonModule {
  /** The lesson's, relative to the project. */
  folder: string
  text: string
  /** Where a range of `text` is in the Markdown, if it is in a cell whose errors count. */
  locate(start: number, end: number): Place | undefined
}

export type Parse = (code: string) => Promise<SourceFile>

/** Text from the compiler, with the names that the author wrote. */
export function withoutAliases(text: string): string {
  return text.replace(new RegExp(`${mark}\\d+`, 'g'), '')
}

export async function moduleOf(lesson: Lesson, { cells, attempt }: Program, parse: Parse): Promise<LessonModule> {
  const sources = cells.flatMap((cell): { code: string; cell?: Cell }[] => {
    if (cell.exercise?.role === 'check') return [{ code: 'declare const output: string' }, { code: cell.code, cell }]
    return cell.options.error && 'message' in toJavaScript(cell.code) ? [] : [{ code: cell.code, cell }]
  })
  const trees = await Promise.all(sources.map(({ code }) => parse(code)))
  const known = new Set<string>()
  const parsed = trees.map((tree, index): ParsedCell => {
    const statements = statementsOf(tree, sources[index]?.cell?.options.error ?? false, known)
    const names = findNames(tree, statements)
    for (const { node } of names.declared) known.add(node.text)
    return { tree, statements, ...names }
  })
  const meanings = findMeanings(parsed)

  let text = `import { ${kitNames.join(', ')} } from 'showwork';\n${helpers}\n`
  const spans = sources.map(({ cell }, index) => {
    const edits = rewriteCell(parsed[index] as ParsedCell, meanings)
    const start = text.length
    text += `${edits.toString()}\n;\n`
    // The cells above an exercise are reported by the lesson's own module.
    const counts = !cell?.options.error && (!attempt || cell?.exercise)
    return { start, original: editTracer(edits), cell: counts ? cell : undefined }
  })

  function locate(start: number, end: number): Place | undefined {
    const span = spans.findLast((each) => each.start <= start)
    if (!span?.cell) return undefined
    const lines = text.slice(span.start, start).split('\n')
    const { line, column } = span.original({ line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 })
    const [marked = ''] = withoutAliases(text.slice(start, end)).split('\n')
    return { ...placeInCell(lesson, span.cell, line, column), length: Math.max(1, marked.length) }
  }
  return { folder: path.posix.dirname(lesson.file), text, locate }
}
