import { getLineInfo } from 'acorn'
import MagicString from 'magic-string'
import { kitNames } from '../kit/api.ts'
import type { CellFrame, Position, RunDiagnostic, SourceCell } from '../program.ts'
import { findBindings } from './analysis/bindings.ts'
import { type CellExports, exportingCode, exportsOf } from './analysis/exports.ts'
import { literalImports } from './analysis/imports.ts'
import { analyse, type Scope } from './analysis/scope.ts'
import {
  type JavaScript,
  type Lower,
  type SyntaxDiagnostic,
  toJavaScript,
  withEdits,
  withFirstLine,
} from './javascript.ts'
import { rewriteCell } from './rewrite/cell.ts'
import { RUNTIME } from './runtime.ts'
import { explainSyntax } from './syntax-error.ts'
import { editTracer } from './trace.ts'

/** A lesson's cells, joined into one function. */
export interface Compiled {
  /** An expression: an async function of a `Runtime`. */
  code: string
  /** The body of that function: what comes before the cells, and each cell. */
  pieces: { preamble: string[]; cells: string[] }
  /** The modules that the cells import. */
  specifiers: string[]
  /** The names of the kit that the cells use. */
  kit: string[]
  /** The names that the cells declare. */
  names: string[]
  locate(position: Position): CellFrame | undefined
}

/** What a run needs unless it must map a stack trace. It is plain data, so it can be sent to a runner. */
export type Runnable = Pick<Compiled, 'code' | 'specifiers' | 'kit' | 'names'>

export interface CompileOptions {
  lower?: Lower
  /** Hand each cell's variables to `Runtime.end`. It slows loops over them, so builds do without. */
  exposeVariables?: boolean
  /** Whether a module is known to have the exports that are imported, and never to assign to them. */
  isConstant?(specifier: string): boolean
  /** Passed in, so that browsers need not load it. */
  annotate?: typeof rewriteCell
  /** Changes the parsed cells before they are joined. Cached cells do, so that other lessons need not load their code. */
  transform?(cells: ParsedCell[], edit: EditCell): ParsedCell[]
}

export type EditCell = (cell: ParsedCell, change: (edits: MagicString) => void) => ParsedCell

export interface ParsedCell extends SourceCell {
  javascript: JavaScript
  scope: Scope
  /** Statements to run once it has ended. */
  after?: string
  exports: CellExports
}

export function compile(cells: SourceCell[], options: CompileOptions): Compiled | { diagnostics: RunDiagnostic[] } {
  const diagnostics: RunDiagnostic[] = []
  const parsed = cells.flatMap((cell, index): ParsedCell[] => {
    const result = parseCell(cell, options.lower)
    if (!('message' in result)) return [result]
    diagnostics.push(explainSyntax(result, cell.code, index))
    return []
  })
  return diagnostics.length > 0 ? { diagnostics } : join(options.transform?.(parsed, editCell) ?? parsed, options)
}

function editCell(cell: ParsedCell, change: (edits: MagicString) => void): ParsedCell {
  const edits = new MagicString(cell.javascript.code)
  change(edits)
  const javascript = withEdits(cell.javascript, edits)
  return { ...cell, javascript, scope: analyse(javascript.tree) }
}

function parseCell(cell: SourceCell, lower: Lower | undefined): ParsedCell | SyntaxDiagnostic {
  let javascript = toJavaScript(cell.code, lower)
  if ('message' in javascript && cell.mustThrow) {
    javascript = toJavaScript(`throw new SyntaxError(${JSON.stringify(javascript.message)})`)
  }
  if ('message' in javascript) return javascript
  try {
    const scope = analyse(javascript.tree)
    const exports = exportsOf(javascript.tree)
    if (!cell.isCheck || namesOf(scope).has('output')) return { ...cell, javascript, scope, exports }
    // A check gets what the cell above it printed, unless it has an `output` of its own.
    javascript = withFirstLine(`const output = ${RUNTIME}.printed();`, javascript)
    return 'message' in javascript ? javascript : { ...cell, javascript, scope: analyse(javascript.tree), exports }
  } catch (thrown) {
    // Walking the AST overflowed the stack.
    if (!(thrown instanceof RangeError)) throw thrown
    const remedy = 'Split it into several statements. For a long sum or string, list the parts in an array.'
    return { line: 1, column: 1, message: 'An expression in this cell is too long or too deeply nested.', remedy }
  }
}

function join(cells: ParsedCell[], options: CompileOptions): Compiled {
  const { exposeVariables, isConstant = () => false } = options
  const bindings = findBindings(cells)
  const used = new Set(cells.flatMap(({ scope }) => scope.references.map(({ node }) => node.name)))
  const kit = kitNames.filter((name) => used.has(name) && (!bindings.has(name) || bindings.get(name)?.ambient))
  const ambient = new Set([...kit, ...[...bindings].flatMap(([name, binding]) => (binding.ambient ? [name] : []))])
  const introduced = Array.from(cells, (): string[] => [])
  for (const [name, { rebound, definitions }] of bindings) {
    if (rebound && !ambient.has(name)) introduced[definitions[0].cell]?.push(name)
  }

  const keywordOf = (name: string): string => (bindings.has(name) ? 'let' : 'const')
  const preamble = [...ambient].map((name) => `${keywordOf(name)} ${name} = ${RUNTIME}.ambient("${name}");`)
  const pieces: string[] = []
  const exporting = exportingCode(cells, bindings)
  let line = 2
  const isOnlyAType = (name: string): boolean => !used.has(name) && isUsedAsType(name, cells)
  const spans = cells.map((cell, index) => {
    const edits = new MagicString(cell.javascript.code)
    const context = { edits, cell: index, bindings, isOnlyAType, isConstant }
    options.annotate?.(cell.javascript.tree, cell.scope, context)
    rewriteCell(cell.javascript.tree, cell.scope, context)
    const code = edits.toString()
    const lets = introduced[index]?.map((name) => `let ${name};`).join('')
    const [open, close] = cell.mustThrow
      ? ['try {', `${RUNTIME}.didNotThrow() } catch (thrown) { ${RUNTIME}.threw(thrown) }`]
      : ['', '']
    const variables = exposeVariables ? gettersFor(cell.scope) : ''
    pieces.push(
      `${lets}${RUNTIME}.begin(${index});${open}\n${code}\n;${close}await ${RUNTIME}.end(${variables});${cell.after ?? ''}`,
    )
    const first = line + 1
    line = first + getLineInfo(code, code.length).line
    return { first, end: line, beforeEdits: editTracer(edits), ...cell }
  })

  const imports = cells.flatMap(({ javascript, scope }) => literalImports(javascript.tree, scope))
  return {
    code: `(async function (${RUNTIME}) {"use strict";${preamble.join('')}\n${pieces.map((piece, index) => piece + exporting[index]).join('')}\n})`,
    pieces: { preamble, cells: pieces },
    specifiers: [...new Set(imports.map(({ specifier }) => specifier))],
    kit,
    names: [...bindings.keys()],
    locate(position) {
      const cell = spans.findIndex(({ first, end }) => position.line >= first && position.line < end)
      const span = spans[cell]
      if (!span) return undefined
      const inCell = span.beforeEdits({ line: position.line - span.first + 1, column: position.column })
      return { cell, ...span.javascript.original(inCell) }
    },
  }
}

/** An import that is used, but not as a value, is a type that was imported without the word `type`. */
function isUsedAsType(name: string, cells: ParsedCell[]): boolean {
  const count = (code: string): number => code.split(name).length
  return cells.some(({ code, javascript }) => count(code) > count(javascript.code))
}

function namesOf({ declarations }: Scope): Set<string> {
  return new Set(declarations.flatMap(({ names }) => names.map(({ name }) => name)))
}

function gettersFor(scope: Scope): string {
  return `{${[...namesOf(scope)].map((name) => `["${name}"]: () => ${name}`)}}`
}
