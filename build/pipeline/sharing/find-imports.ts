import { type AnyNode, getLineInfo, type ImportDeclaration } from 'acorn'
import { fullAncestor } from 'acorn-walk'
import { literalImports } from '../../executor/compile/analysis/imports.ts'
import { analyse, type Scope } from '../../executor/compile/analysis/scope.ts'
import { type JavaScript, toJavaScript } from '../../executor/compile/javascript.ts'
import { isLessonSpecifier } from '../../executor/sharing.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import { placeInCell } from '../../lesson/places.ts'
import type { Place } from '../../shared/diagnostic.ts'
import { programsOf } from '../running/programs.ts'

/** One cell's use of another lesson. */
export interface LessonImport {
  cell: Cell
  specifier: string
  place: Place
  /** Unset if it may use any export, as when it passes a namespace on. */
  names?: string[]
}

/** Imports of types are not among them. Nor is any if a cell has a syntax error, which should not wait for other lessons. */
export async function findImports(lesson: Lesson): Promise<LessonImport[]> {
  const running = new Set(programsOf(lesson).flatMap(({ cells }) => cells))
  const namespaces = new Map<string, LessonImport[]>()
  const found: LessonImport[] = []
  const uses: { name: string; cell: Cell; names?: string[] }[] = []
  for (const cell of lesson.cells.filter((each) => running.has(each))) {
    const parsed = await parse(cell.code)
    if (!parsed && !cell.options.error && !cell.exercise) return []
    if (!parsed) continue
    const { javascript, scope } = parsed
    const parents = parentsIn(javascript)
    for (const { specifier, node } of literalImports(javascript.tree, scope)) {
      if (!isLessonSpecifier(specifier)) continue
      const { source } = node as ImportDeclaration
      const start = getLineInfo(javascript.code, source.start)
      const { line, column } = javascript.original({ line: start.line, column: start.column + 1 })
      const place = { ...placeInCell(lesson, cell, line, column), length: source.end - source.start }
      const use = { cell, specifier, place }
      const declared = scope.declarations.find((each) => each.node === node)?.names
      found.push({ ...use, names: declared?.flatMap(({ from }) => from?.exported ?? []) ?? namesTaken(node, parents) })
      for (const { name, from } of declared ?? [])
        if (from?.exported === undefined) namespaces.set(name, [...(namespaces.get(name) ?? []), use])
    }
    for (const node of usesOfNames(javascript, scope))
      uses.push({ name: node.name, cell, names: namesTaken(node, parents) })
  }
  for (const { name, cell, names } of uses) {
    // A function may use a namespace that is imported below it.
    for (const use of namespaces.get(name) ?? [])
      found.push({ ...use, cell: cell.line > use.cell.line ? cell : use.cell, names })
  }
  return found
}

async function parse(code: string): Promise<{ javascript: JavaScript; scope: Scope } | undefined> {
  let javascript = toJavaScript(code)
  if ('message' in javascript || javascript.needsCompiler) {
    const lowered = await (await import('../../executor/node/bundling/lower.ts')).lower(code)
    javascript = toJavaScript(code, () => lowered)
  }
  try {
    return 'message' in javascript ? undefined : { javascript, scope: analyse(javascript.tree) }
  } catch (thrown) {
    // The run explains an expression that is too deeply nested.
    if (thrown instanceof RangeError) return undefined
    throw thrown
  }
}

function usesOfNames({ tree }: JavaScript, { references }: Scope): (AnyNode & { name: string })[] {
  const exported = tree.body.flatMap((node) => (node.type === 'ExportNamedDeclaration' ? node.specifiers : []))
  return [...references.map(({ node }) => node), ...exported.flatMap(({ local }) => ('name' in local ? local : []))]
}

function parentsIn({ tree }: JavaScript): Map<AnyNode, AnyNode> {
  const parents = new Map<AnyNode, AnyNode>()
  fullAncestor(tree, (node, _state, ancestors) => void parents.set(node as AnyNode, ancestors.at(-2) as AnyNode))
  return parents
}

/** What `module.a` or `const { a } = module` takes. Only those names are published, and only their changes matter. */
function namesTaken(module: AnyNode, parents: Map<AnyNode, AnyNode>): string[] | undefined {
  const parent = parents.get(module)
  if (parent?.type === 'ParenthesizedExpression' || parent?.type === 'AwaitExpression')
    return namesTaken(parent, parents)
  // These would be the methods of the promise.
  if (module.type === 'ImportExpression') return undefined
  if (parent?.type === 'MemberExpression' && parent.object === module)
    return keysOf([{ ...parent, key: parent.property }])
  if (parent?.type !== 'VariableDeclarator' || parent.id.type !== 'ObjectPattern') return undefined
  return keysOf(parent.id.properties.map((each) => (each.type === 'Property' ? each : { computed: true, key: each })))
}

function keysOf(properties: { key: AnyNode; computed: boolean }[]): string[] | undefined {
  const keys = properties.map(({ key, computed }) =>
    key.type === 'Literal' ? String(key.value) : key.type === 'Identifier' && !computed ? key.name : undefined,
  )
  return keys.every((key) => key !== undefined) ? keys : undefined
}
