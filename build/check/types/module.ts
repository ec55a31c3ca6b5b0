import * as ts from 'typescript/ast'
import { toJavaScript } from '../../executor/compile/javascript.ts'
import { editTracer } from '../../executor/compile/trace.ts'
import { kitNames } from '../../executor/kit/api.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import { placeInCell } from '../../lesson/places.ts'
import type { Program } from '../../pipeline/running/programs.ts'
import type { Place } from '../../shared/diagnostic.ts'
import type { Parse } from './compiler.ts'
import { exportStatements } from './exports.ts'
import { analyseStatement, type Statement } from './names.ts'
import { helpers, rewriteCell } from './rewrite.ts'
import { findMeanings, mark } from './versions.ts'

/** A program's cells as one TypeScript module, in which a name that is declared again gets an alias. */
export interface LessonModule {
  /** The lesson's, relative to the project. */
  file: string
  attempt: Program['attempt']
  text: string
  /** Where a range of `text` is in the Markdown, if it is in a cell whose errors count. */
  locate(start: number, end: number): Place | undefined
}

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
  const parsed = trees.map((tree, index) => {
    const cell = sources[index]?.cell
    const all = tree.statements
      .filter((node) => !ts.isExportDeclaration(node))
      .map((node) => analyseStatement(node, index))
    const statements = cell?.options.error ? survivingThrow(all, known) : all
    for (const { node } of statements.flatMap(({ declared }) => declared)) known.add(node.text)
    return { cell, tree, statements }
  })
  const meanings = findMeanings(parsed.map(({ statements }) => statements))

  let text = `import { ${kitNames.join(', ')} } from 'showwork';\n${helpers}\n${exportStatements(parsed, meanings)}`
  const spans = parsed.map(({ cell, tree, statements }, index) => {
    const edits = rewriteCell(tree, index, statements, meanings)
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
  return { file: lesson.file, attempt, text, locate }
}

/**
 * Of a cell that must throw only declarations and changes to earlier cells' variables (`known`) stay, since the compiler
 * would take all that follows a throw for dead code.
 */
function survivingThrow(statements: Statement[], known: Set<string>): Statement[] {
  const thrower = statements.find(({ node }) => ts.isThrowStatement(node)) ?? statements.at(-1)
  return statements.filter(({ node, declared, uses }) => {
    const mayFinish = node.pos < (thrower?.node.pos ?? 0)
    if (declared.length === 0) return mayFinish && isChange(node) && known.has(uses[0]?.node.text ?? '')
    const replaces = ts.isVariableStatement(node) && declared.every((name) => known.has(name.node.text))
    return mayFinish || !replaces
  })
}

/** Such as `total = 1` or `list.push(1)`. */
function isChange(statement: ts.Node): boolean {
  if (!ts.isExpressionStatement(statement)) return false
  const { expression } = statement
  return ts.isCallExpression(expression)
    ? ts.isPropertyAccessExpression(expression.expression)
    : ts.isBinaryExpression(expression)
}
