// The two forms of a cached cell. Neither puts a variable into a closure, which would slow the loops that use it.
import type { AnyNode, Class, VariableDeclarator } from 'acorn'
import type MagicString from 'magic-string'
import { DEFAULT_EXPORT } from '../compile/analysis/exports.ts'
import { literalImports } from '../compile/analysis/imports.ts'
import type { EditCell, ParsedCell } from '../compile/compile.ts'
import { RUNTIME } from '../compile/runtime.ts'
import type { Kept } from './kept.ts'
import type { Plan } from './plan.ts'
import { isClass, withoutParentheses } from './redeclarable.ts'

/** A variable that tells the lesson's scope from a function's other scopes. It captures itself, so V8 keeps it there. */
export const SCOPE_MARK = `${RUNTIME}_scope`

const cached = `${RUNTIME}.cached`
const ending = `var ${SCOPE_MARK} = () => ${SCOPE_MARK};if (${cached}.isRefused) return;`

/** The cell as it is, with a look at the variables before and after. Its imports are hoisted above the first. */
export function toKeep(cell: ParsedCell, plan: Plan, edit: EditCell): ParsedCell {
  const edited = edit(cell, (edits) => edits.prepend(`${cached}.begin({${plan.above}});\n`))
  const variables = new Set([...plan.above, ...plan.own.keys()])
  return {
    ...edited,
    after: `await ${cached}.keep({${[...variables]}});${ending}`,
  }
}

/** The cell's imports, functions and classes, and then its variables with their stored values. */
export function toRestore(cell: ParsedCell, plan: Plan, edit: EditCell, { spent }: Kept): ParsedCell {
  const { above, assignable, own, declared } = plan
  const keywords = [
    ...[...own].flatMap(([name, isConstant]) =>
      declared.has(name) ? [] : [[name, isConstant ? 'const' : name === DEFAULT_EXPORT ? 'var' : 'let']],
    ),
    ...assignable.map((name) => [name, '']),
  ]
  const assignments = keywords.map(([name, keyword]) => `${keyword} ${name} = ${cached}.restored.${name};`)
  // They belong in the lesson's bundle, though they are loaded by `restore` or not at all.
  const imports = literalImports(cell.javascript.tree, cell.scope).map(
    ({ specifier }) => `import(${JSON.stringify(specifier)})`,
  )
  const stripped = edit({ ...cell, mustThrow: false, after: ending }, (edits) => {
    for (const statement of cell.javascript.tree.body) strip(statement, declared, edits)
    edits.prepend(`${cached}.begin({${above}});\n`)
    edits.append(`\n;await ${cached}.restore({${[...declared]}});${assignments.join('')}if (0) [${imports}];`)
  })
  return spent.length > 0 ? withoutImports(stripped, spent, edit) : stripped
}

/** An import stays if one of the cell's functions or classes mentions it. */
function withoutImports(cell: ParsedCell, specifiers: string[], edit: EditCell): ParsedCell {
  const used = new Set(cell.scope.references.map(({ node }) => node.name))
  return edit(cell, (edits) => {
    for (const { node, names } of cell.scope.declarations) {
      const isSpent = node.type === 'ImportDeclaration' && specifiers.includes(String(node.source.value))
      if (isSpent && !names.some(({ name }) => used.has(name))) edits.update(node.start, node.end, ';')
    }
  })
}

function strip(statement: AnyNode, declared: Set<string>, edits: MagicString): void {
  const node = ('declaration' in statement && statement.declaration) || statement
  const isDeclared = ({ id }: { id?: AnyNode | null }): boolean => id?.type === 'Identifier' && declared.has(id.name)
  if (node.type === 'VariableDeclaration' && node.declarations.some(isDeclared)) {
    for (const each of node.declarations) stripDeclarator(each, isDeclared(each), edits)
  } else if ('id' in node && isDeclared(node)) {
    if (isClass(node)) stripStatics(node, edits)
  } else if (node.type !== 'ImportDeclaration') edits.update(statement.start, statement.end, ';')
}

function stripDeclarator({ start, end, init }: VariableDeclarator, isDeclared: boolean, edits: MagicString): void {
  const value = withoutParentheses(init)
  if (!isDeclared) edits.update(start, end, '{} = 0')
  else if (value && isClass(value)) stripStatics(value, edits)
}

function stripStatics({ body }: Class, edits: MagicString): void {
  for (const member of body.body) {
    if (member.type === 'StaticBlock' || (member.type === 'PropertyDefinition' && member.static))
      edits.update(member.start, member.end, ';')
  }
}
