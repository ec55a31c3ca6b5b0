// Deno's kernel runs each cell as a script of one global scope, with no files beside it. These edits bridge that.
import type { SyntaxNode } from '@lezer/common'
import { RUNTIME } from '../../../executor/compile/runtime.ts'
import { kitNames } from '../../../executor/kit/api.ts'
import type { Cell } from '../../../lesson/lesson.ts'
import type { Parcel, Swap } from '../../description.ts'
import { childrenOf, findAll, parseTypeScript } from '../../typescript.ts'
import { type Placed, splice } from './splice.ts'

interface Declaration {
  node: SyntaxNode
  /** The kernel lets a later cell declare a name again only with the same kind. */
  kind: string
  names: string[]
}

/** The code of each cell that may run, as Deno's kernel needs it. */
export function forDeno(cells: Cell[], files: Parcel['files']): Map<Cell, (string | Swap)[]> {
  const variables = helpersVariables(files)
  const parsed = cells.map((cell) => {
    const top = parseTypeScript(cell.code)
    return {
      cell,
      top,
      declarations: childrenOf(top).flatMap((node) => declarationOf(node, cell.code, variables) ?? []),
    }
  })
  const lessons = new Set(
    parsed.flatMap(({ cell, declarations }) => (cell.exercise ? [] : declarations.flatMap(({ names }) => names))),
  )
  const loose = looseNames(
    parsed.filter(({ cell }) => cell.exercise?.role !== 'check'),
    lessons,
  )
  return new Map(
    parsed.map(({ cell, top, declarations }) => {
      const inFunction = cell.exercise?.role === 'check'
      const swaps = declarations.flatMap((declaration) => {
        const isLoose = !inFunction && declaration.names.some((name) => loose.has(name))
        if (declaration.node.name === 'ImportDeclaration')
          return importSwaps(declaration.node, cell.code, isLoose, variables)
        return isLoose ? asVariable(declaration, cell) : []
      })
      return [cell, splice(cell.code, [...swaps, ...moduleSwaps(top, cell.code)])]
    }),
  )
}

/** The names that helpers declare with `let` or `var`, and so may assign to after a cell has imported them. */
function helpersVariables(files: Parcel['files']): Set<string> {
  const helpers = Object.entries(files).filter(([file]) => /\.m?[jt]s$/.test(file))
  const declarations = helpers.flatMap(([, data]) => {
    const code = Buffer.from(data, 'base64').toString()
    return childrenOf(parseTypeScript(code)).flatMap((node) => declarationOf(node, code, new Set()) ?? [])
  })
  return new Set(
    declarations.flatMap(({ node, kind, names }) =>
      node.name === 'VariableDeclaration' && kind !== 'const' ? names : [],
    ),
  )
}

function declarationOf(statement: SyntaxNode, code: string, variables: Set<string>): Declaration | undefined {
  const node = (statement.name === 'ExportDeclaration' && statement.getChild('Statement')) || statement
  if (node.name === 'ImportDeclaration') {
    const imports = importedBy(node, code)
    // A variable is followed through `globalThis`, where `var` declares too.
    const kind = imports.some(({ imported }) => variables.has(imported)) ? 'var' : 'const'
    return { node, kind, names: imports.map(({ local }) => local) }
  }
  const names = boundBy(node).map(({ from, to }) => code.slice(from, to))
  if (node.name === 'VariableDeclaration') return { node, kind: node.firstChild?.name ?? '', names }
  const kind = { FunctionDeclaration: 'var', ClassDeclaration: 'class' }[node.name]
  return kind ? { node, kind, names } : undefined
}

function boundBy(node: SyntaxNode): SyntaxNode[] {
  return childrenOf(node).flatMap((child) => {
    if (child.name === 'VariableDefinition') return child
    return child.name.includes('Pattern') ? boundBy(child) : []
  })
}

/** The names to declare with `var`, which goes with functions, keeps the kit's value until then, and can be put back. */
function looseNames(cells: { cell: Cell; declarations: Declaration[] }[], lessons: Set<string>): Set<string> {
  const byName = new Map<string, Declaration[]>()
  const loose = new Set<string>(kitNames)
  for (const { cell, declarations } of cells) {
    for (const declaration of declarations) {
      for (const name of declaration.names) {
        const earlier = byName.get(name) ?? []
        if ((cell.exercise && lessons.has(name)) || (earlier[0] && earlier[0].kind !== declaration.kind))
          loose.add(name)
        earlier.push(declaration)
        byName.set(name, earlier)
      }
    }
  }
  // A statement has one keyword, so the names that share it go along.
  for (const name of loose) for (const { names } of byName.get(name) ?? []) for (const other of names) loose.add(other)
  return loose
}

function swap(code: string, from: number, to: number, shown: string): Placed<Swap> {
  return { at: from, part: { typed: code.slice(from, to), shown } }
}

function asVariable({ node, kind, names: [name] }: Declaration, { code, exercise }: Cell): Placed<Swap>[] {
  const { from, to } = node
  const nameEnd = boundBy(node)[0]?.to ?? from
  // A starter's function would be hoisted above the call that saves the lesson's own.
  if (kind === 'class' || (exercise && node.name === 'FunctionDeclaration')) {
    const head = code.slice(from, nameEnd).replace(/^abstract\s+/, '')
    return [swap(code, from, nameEnd, `var ${name} = ${head}`), swap(code, to, to, ';')]
  }
  return kind === 'const' || kind === 'let'
    ? [swap(code, from, nameEnd, `var${code.slice(from + kind.length, nameEnd)}`)]
    : []
}

/** The names that an import declares, each with its export or `*`. Lezer misreads `import a, * as b`, so the text is read. */
function importedBy(node: SyntaxNode, code: string): { local: string; imported: string }[] {
  const typed = code.slice(node.from + 'import'.length, node.getChild('String')?.from)
  const clause = typed.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, ' ').replace(/from\s*$/, '')
  const [outer = '', inner = ''] = clause.split(/[{}]/)
  const entries = (list: string): string[] =>
    list
      .split(',')
      .map((entry) => entry.trim())
      .filter((entry) => entry && !/^type\s+(?!as\b)/.test(entry))
  return [
    ...entries(outer).map((entry) => ({
      local: entry.replace(/^\*\s*as\s+/, ''),
      imported: entry.startsWith('*') ? '*' : 'default',
    })),
    ...entries(inner).map((entry) => {
      const [imported = '', local = imported] = entry.split(/\s+as\s+/)
      return { local, imported }
    }),
  ]
}

/** Helpers and packages come from the setup cell. */
function importSwaps(node: SyntaxNode, code: string, isLoose: boolean, variables: Set<string>): Placed<Swap>[] {
  const source = node.getChild('String')
  if (!source || node.getChild('type')) return []
  const names = importedBy(node, code)
  const fields = names.flatMap(({ local, imported }) =>
    imported === '*' || variables.has(imported) ? [] : imported === local ? local : `${imported}: ${local}`,
  )
  const targets = names.flatMap(({ local, imported }) => (imported === '*' ? local : []))
  if (fields.length > 0) targets.push(`{ ${fields.join(', ')} }`)
  const module = `await ${RUNTIME}.import(${code.slice(source.from, source.to)})`
  const declarators = targets.map((target) => `${target} = ${module}`).join(', ')
  const rest = /^(?:\s*(?:with|assert)\s*\{[^}]*\})?;?/.exec(code.slice(source.to))?.[0] ?? ''
  const followed = names.filter(({ imported }) => variables.has(imported))
  const statements = [
    ...(declarators ? [`${isLoose || followed.length > 0 ? 'var' : 'const'} ${declarators};`] : []),
    ...followed.map(({ local, imported }) => `${RUNTIME}.follow(${module}, '${imported}', '${local}');`),
  ]
  return [swap(code, node.from, source.to + rest.length, statements.join(' ') || `${module};`)]
}

function moduleSwaps(top: SyntaxNode, code: string): Placed<Swap>[] {
  return findAll(top, 'ImportMeta', 'DynamicImport', 'ExportDeclaration').flatMap((node) => {
    const { name, from, to } = node
    if (name === 'ImportMeta') return swap(code, from, to, `${RUNTIME}.meta`)
    if (name === 'DynamicImport') return swap(code, from, node.getChild('(')?.to ?? to, `${RUNTIME}.import(`)
    const declaration = node.parent?.type.isTop && node.getChild('Statement')
    return declaration ? swap(code, from, declaration.from, '') : []
  })
}
