// What a cell for Deno or tslab needs in order to run here.
import { isBuiltin } from 'node:module'
import type { SyntaxNode } from '@lezer/common'
import { RUNTIME } from '../../executor/compile/runtime.ts'
import { findAll, parseTypeScript, type Specifier, specifiersIn } from '../typescript.ts'
import type { ImportContext } from './context.ts'
import type { LessonFiles } from './lesson-files.ts'
import { applyEdits, type Edit, type Segment } from './segments.ts'

const showResults = 'Show results with `figure`, `table` or `console.log`.'
const advice: [RegExp, string][] = [
  [/^(?:Deno\.jupyter|\$\$)/, showResults],
  [/^Deno\.env/, "Use `process.env`, and name the variable in the config's `env`."],
  [/^Deno\.read\w*File/, 'Use `await readText(path)`, or `node:fs`.'],
  [/^Deno/, 'Use one of the `node:` modules.'],
  [/^require/, 'Use `import`.'],
]

/** The code, rewritten where that is certain, with a to-do on each line that needs more. */
export function rewriteForNode(code: string, { files, shadowed }: ImportContext): Segment[] {
  const top = parseTypeScript(code)
  const text = ({ from, to }: SyntaxNode): string => code.slice(from, to)
  const declared = new Set(findAll(top, 'VariableDefinition').map(text))
  const edits = specifiersIn(code, top).flatMap((specifier) => rewriteImport(specifier, code, files))

  for (const node of findAll(top, 'VariableName')) {
    const name = text(node)
    if (!['Deno', '$$', 'require', RUNTIME, 'readText', 'readCsv', 'readJson'].includes(name) || declared.has(name))
      continue
    const member = node.parent?.name === 'MemberExpression' && node.parent.from === node.from ? node.parent : node
    const [used, { from, to }] = [text(member).replace(/\s+/g, ''), member]
    const [first, second] = member.parent?.getChild('ArgList')?.getChildren('Expression') ?? []
    const file = first?.name === 'String' ? text(first).slice(1, -1) : undefined
    const isRead = used === 'Deno.readTextFile' && file !== undefined && !second && !shadowed.has('readText')
    if (isRead) edits.push({ from, to, text: 'readText' })
    else if (used === 'Deno.cwd') edits.push({ from, to, text: 'process.cwd' })
    else if (!name.startsWith('read')) edits.push(missing(member, text(member), used))
    if ((isRead || (name.startsWith('read') && !shadowed.has(name))) && file && !files.provide(file)) {
      edits.push({ from: to, to, text: '', todo: `Put the file \`${file}\` beside the lesson.` })
    }
  }
  for (const node of findAll(top, 'MemberExpression')) {
    if (/^(?:globalThis|window|self)\??\.Deno$/.test(text(node))) edits.push(missing(node, text(node), 'Deno'))
  }
  return applyEdits([{ text: code }], edits)
}

/** Leaves the code as it is, with a to-do. */
function missing({ from, to }: SyntaxNode, text: string, used: string): Edit {
  const remedy = advice.find(([pattern]) => pattern.test(used))?.[1] ?? 'Remove it.'
  return { from, to, text, todo: `\`${used}\` does not exist here. ${remedy}` }
}

function rewriteImport({ text, node, onlyTypes }: Specifier, code: string, files: LessonFiles): Edit[] {
  const withTodo = (todo?: string, specifier = text): Edit[] => [
    { from: node.from + 1, to: node.to - 1, text: specifier, todo },
  ]
  if (text === 'showwork' || isBuiltin(text)) return []
  if (text.startsWith('.')) return files.provide(text) ? [] : withTodo(`Put the file \`${text}\` beside the lesson.`)
  if (text === 'tslab') return withTodo(`\`tslab\` does not exist here. ${showResults}`)
  const [, name, version = '', within = ''] = /^(?:npm:\/?)?((?:@[\w.-]+\/)?[\w.-]+)(@[^/]+)?(\/.*)?$/.exec(text) ?? []
  const remedy = 'Install a package from npm, or copy the module beside the lesson.'
  if (!name) return withTodo(`\`${text}\` cannot be imported here. ${remedy}`)

  const statement = node.parent as SyntaxNode
  const isPlot =
    name === '@observablehq/plot' && !within && /^import\s*\*\s*as\s+Plot\s/.test(code.slice(statement.from, node.from))
  if (isPlot) return [{ from: statement.from, to: statement.to, text: '// Every cell has `Plot`.' }]
  const isMissing = !onlyTypes && !files.hasPackage(name)
  return withTodo(isMissing ? `Install the package \`${name}${version}\` with npm.` : undefined, name + within)
}
