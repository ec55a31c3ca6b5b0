// Deno's kernel runs each cell as a script of one global scope, with no files beside it. These edits bridge that.
import type { SyntaxNode } from '@lezer/common'
import { withSiblings } from '../../../executor/compile/analysis/bindings.ts'
import type { Declaration, DeclaredName } from '../../../executor/compile/analysis/declarations.ts'
import { DEFAULT_EXPORT } from '../../../executor/compile/analysis/exports.ts'
import { analyse } from '../../../executor/compile/analysis/scope.ts'
import { toJavaScript } from '../../../executor/compile/javascript.ts'
import { RUNTIME } from '../../../executor/compile/runtime.ts'
import { kitNames } from '../../../executor/kit/api.ts'
import type { Cell } from '../../../lesson/lesson.ts'
import type { CarriedFiles, Swap } from '../../description.ts'
import { childrenOf, findAll, parseTypeScript } from '../../typescript.ts'
import { type Placed, splice } from './splice.ts'

/** A top-level statement that declares names, and where it stands in the author's TypeScript. */
interface Statement extends Pick<Declaration, 'kind' | 'names'> {
  node: SyntaxNode
  /** The imported names that are a helper's `let` or `var`, which it may assign to after a cell has imported them. */
  live: DeclaredName[]
}

interface ParsedCell {
  cell: Cell
  top: SyntaxNode
  statements: Statement[]
}

/** The code of each cell that may run, as Deno's kernel needs it. */
export function forDeno(cells: Cell[], files: CarriedFiles['files']): Map<Cell, (string | Swap)[]> {
  const variables = helpersVariables(files)
  const parsed = cells.map((cell): ParsedCell => {
    const top = parse(cell.code)
    return { cell, top, statements: statementsIn(cell.code, top, variables) }
  })
  const loose = looseNames(parsed)
  return new Map(
    parsed.map(({ cell, top, statements }) => {
      const inFunction = cell.exercise?.role === 'check'
      const swaps = statements.flatMap((statement) => {
        const isLoose = !inFunction && statement.names.some(({ name }) => loose.has(name))
        if (statement.kind === 'import') return importSwap(statement, cell.code, isLoose)
        return isLoose ? asVariable(statement, cell) : []
      })
      return [cell, splice(cell.code, [...swaps, ...moduleSwaps(top, cell.code)])]
    }),
  )
}

/** Lezer reads the type `import('x')`, but takes `typeof import('x')` for a call. Blanking the keyword keeps all offsets. */
function parse(code: string): SyntaxNode {
  return parseTypeScript(code.replace(/\btypeof(?=\s+import\s*\()/g, (keyword) => ' '.repeat(keyword.length)))
}

/** Lezer says where each statement is, since erasing types moves them. The executor's analysis says what it declares. */
function statementsIn(code: string, top: SyntaxNode = parse(code), variables = new Set<string>()): Statement[] {
  return childrenOf(top).flatMap((outer) => {
    const node = (outer.name === 'ExportDeclaration' && outer.getChild('Statement')) || outer
    if (!/^(?:Variable|Function|Class|Import)Declaration$/.test(node.name)) return []
    const id = node.name === 'ClassDeclaration' && node.getChild('VariableDefinition')
    const source = node.name === 'ImportDeclaration' ? node.getChild('String') : null
    // A class's body declares nothing, and may have decorators, which only esbuild compiles.
    const text = id ? `class ${code.slice(id.from, id.to)} {}` : code.slice(node.from, source?.to ?? node.to)
    let javascript = toJavaScript(text)
    // Lezer ends a statement early at a type that it cannot read, such as an arrow function's `value is string`.
    if ('message' in javascript) javascript = toJavaScript(code.slice(node.from))
    const [declaration] = 'tree' in javascript ? analyse(javascript.tree).declarations : []
    if (!declaration) return []
    const { kind, names } = declaration
    return { node, kind, names, live: names.filter(({ from }) => variables.has(from?.exported ?? '')) }
  })
}

function helpersVariables(files: CarriedFiles['files']): Set<string> {
  const helpers = Object.entries(files).filter(([file]) => /\.m?[jt]s$/.test(file))
  const statements = helpers.flatMap(([, data]) => statementsIn(Buffer.from(data, 'base64').toString()))
  const variables = statements.filter(({ kind }) => kind === 'let' || kind === 'var')
  return new Set(variables.flatMap(({ names }) => names.map(({ name }) => name)))
}

/** The kernel lets a later cell declare a name again only with the same keyword. */
function keywordOf({ kind, live }: Statement): string {
  // A helper's variable is followed through `globalThis`, where `var` declares too.
  if (kind === 'import') return live.length > 0 ? 'var' : 'const'
  return kind === 'function' ? 'var' : kind
}

/** The names to declare with `var`, which goes with functions, keeps the kit's value until then, and can be put back. */
function looseNames(parsed: ParsedCell[]): Set<string> {
  const cells = parsed.filter(({ cell }) => cell.exercise?.role !== 'check')
  const inLesson = cells.flatMap(({ cell, statements }) => (cell.exercise ? [] : statements))
  const lessons = new Set(inLesson.flatMap(({ names }) => names.map(({ name }) => name)))
  const keywords = new Map<string, string>()
  const loose = new Set<string>(kitNames)
  for (const { cell, statements } of cells) {
    for (const statement of statements) {
      const keyword = keywordOf(statement)
      for (const { name } of statement.names) {
        if ((cell.exercise && lessons.has(name)) || (keywords.get(name) ?? keyword) !== keyword) loose.add(name)
        keywords.set(name, keyword)
      }
    }
  }
  const all = cells.flatMap(({ statements }) => statements)
  return withSiblings(loose, all)
}

function swap(code: string, from: number, to: number, shown: string): Placed<Swap> {
  return { at: from, part: { typed: code.slice(from, to), shown } }
}

function asVariable({ node, kind, names }: Statement, { code, exercise }: Cell): Placed<Swap>[] {
  const { from, to } = node
  // A starter's function would be hoisted above the call that saves the lesson's own.
  if (kind === 'class' || (exercise && kind === 'function')) {
    const nameEnd = node.getChild('VariableDefinition')?.to ?? from
    const head = code.slice(from, nameEnd).replace(/^abstract\s+/, '')
    return [swap(code, from, nameEnd, `var ${names[0]?.name} = ${head}`), swap(code, to, to, ';')]
  }
  if (kind !== 'const' && kind !== 'let') return []
  const nameEnd = findAll(node, 'VariableDefinition', 'PropertyName')[0]?.to ?? to
  return [swap(code, from, nameEnd, `var${code.slice(from + kind.length, nameEnd)}`)]
}

/** Helpers and packages come from the setup cell. */
function importSwap({ node, names, live }: Statement, code: string, isLoose: boolean): Placed<Swap> {
  const source = node.getChild('String') as SyntaxNode
  const module = `await ${RUNTIME}.import(${code.slice(source.from, source.to)})`
  const targets: string[] = []
  const fields: string[] = []
  const follows: string[] = []
  for (const declared of names) {
    const { name, from: { exported } = {} } = declared
    if (exported === undefined) targets.push(name)
    else if (live.includes(declared)) follows.push(`${RUNTIME}.follow(${module}, '${exported}', '${name}');`)
    else if (exported === name) fields.push(name)
    else fields.push(`${/^[\p{ID_Continue}$]+$/u.test(exported) ? exported : JSON.stringify(exported)}: ${name}`)
  }
  if (fields.length > 0) targets.push(`{ ${fields.join(', ')} }`)
  const declarators = targets.map((target) => `${target} = ${module}`).join(', ')
  const declaration = declarators ? [`${isLoose || follows.length > 0 ? 'var' : 'const'} ${declarators};`] : []
  // Lezer does not know import attributes.
  const rest = /^(?:\s*(?:with|assert)\s*\{[^}]*\})?;?/.exec(code.slice(source.to))?.[0] ?? ''
  return swap(code, node.from, source.to + rest.length, [...declaration, ...follows].join(' ') || `${module};`)
}

function moduleSwaps(top: SyntaxNode, code: string): Placed<Swap>[] {
  return findAll(top, 'ImportMeta', 'DynamicImport', 'ExportDeclaration').flatMap((node) => {
    const { name, from, to } = node
    if (name === 'ImportMeta') return swap(code, from, to, `${RUNTIME}.meta`)
    if (name === 'DynamicImport') return swap(code, from, node.getChild('(')?.to ?? to, `${RUNTIME}.import(`)
    if (!node.parent?.type.isTop) return []
    const declaration = node.getChild('Statement')
    if (declaration) return swap(code, from, declaration.from, '')
    const value = node.getChild('default')?.nextSibling
    return value ? swap(code, from, value.from, `var ${DEFAULT_EXPORT} = `) : swap(code, from, to, ';')
  })
}
