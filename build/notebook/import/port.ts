// What a cell for Deno or tslab needs in order to run here.
import { isBuiltin } from 'node:module'
import type { SyntaxNode } from '@lezer/common'
import { RUNTIME } from '../../executor/compile/runtime.ts'
import { findAll, parseTypeScript, type Specifier, specifiersIn } from '../typescript.ts'
import { type Edit, edited, type Segment } from './draft.ts'

export interface Neighbours {
  hasPackage(name: string): boolean
  /** Sees to it that the lesson has a file of this relative path, and tells whether it could. */
  bring(file: string): boolean
  /** Whether a name of the kit is still the kit's in this notebook. */
  isKit(name: string): boolean
}

const advice: [RegExp, string][] = [
  [/^Deno\.jupyter/, 'Show results with `figure`, `table` or `console.log`.'],
  [/^Deno\.env/, "Use `process.env`, and name the variable in the config's `env`."],
  [/^Deno\.read\w*File/, 'Use `await readText(path)`, or `node:fs`.'],
  [/^Deno/, 'Use one of the `node:` modules.'],
  [/^(?:\$\$|tslab)/, 'Show results with `figure`, `table` or `console.log`.'],
  [/^require/, 'Use `import`.'],
]

/** The code, rewritten where that is certain, with a remark on each line that needs more. */
export function portCode(code: string, neighbours: Neighbours): Segment[] {
  const top = parseTypeScript(code)
  const text = ({ from, to }: SyntaxNode): string => code.slice(from, to)
  const declared = new Set(findAll(top, 'VariableDefinition').map(text))
  const edits = specifiersIn(code, top).flatMap((specifier) => portImport(specifier, code, neighbours))

  for (const node of findAll(top, 'VariableName')) {
    const name = text(node)
    if (!['Deno', '$$', 'require', RUNTIME, 'readText', 'readCsv', 'readJson'].includes(name) || declared.has(name))
      continue
    const member = node.parent?.name === 'MemberExpression' && node.parent.from === node.from ? node.parent : node
    const [used, { from, to }] = [text(member).replace(/\s+/g, ''), member]
    const [first, second] = member.parent?.getChild('ArgList')?.getChildren('Expression') ?? []
    const file = first?.name === 'String' ? text(first).slice(1, -1) : undefined
    const isRead = used === 'Deno.readTextFile' && file !== undefined && !second && neighbours.isKit('readText')
    if (isRead) edits.push({ from, to, text: 'readText' })
    else if (used === 'Deno.cwd') edits.push({ from, to, text: 'process.cwd' })
    else if (!name.startsWith('read')) edits.push(missing(member, text(member), used))
    if ((isRead || (name.startsWith('read') && neighbours.isKit(name))) && file && !neighbours.bring(file)) {
      edits.push({ from: to, to, text: '', remark: `Put the file \`${file}\` beside the lesson.` })
    }
  }
  for (const node of findAll(top, 'MemberExpression')) {
    if (/^(?:globalThis|window|self)\??\.Deno$/.test(text(node))) edits.push(missing(node, text(node), 'Deno'))
  }
  return edited([{ text: code }], edits)
}

/** Leaves the code as it is, with a remark. */
function missing({ from, to }: SyntaxNode, text: string, used: string): Edit {
  const remedy = advice.find(([pattern]) => pattern.test(used))?.[1] ?? 'Remove it.'
  return { from, to, text, remark: `\`${used}\` does not exist here. ${remedy}` }
}

function portImport({ text, node, onlyTypes }: Specifier, code: string, neighbours: Neighbours): Edit[] {
  const remarked = (remark?: string, specifier = text): Edit[] => [
    { from: node.from + 1, to: node.to - 1, text: specifier, remark },
  ]
  if (text === 'showwork' || isBuiltin(text)) return []
  if (text.startsWith('.')) return neighbours.bring(text) ? [] : remarked(`Put the file \`${text}\` beside the lesson.`)
  if (text === 'tslab')
    return remarked('`tslab` does not exist here. Show results with `figure`, `table` or `console.log`.')
  const [, name, version = '', within = ''] = /^(?:npm:\/?)?((?:@[\w.-]+\/)?[\w.-]+)(@[^/]+)?(\/.*)?$/.exec(text) ?? []
  if (!name)
    return remarked(
      `\`${text}\` cannot be imported here. Install a package from npm, or copy the module beside the lesson.`,
    )

  const statement = node.parent as SyntaxNode
  const isPlot =
    name === '@observablehq/plot' && !within && /^import\s*\*\s*as\s+Plot\s/.test(code.slice(statement.from, node.from))
  if (isPlot) return [{ from: statement.from, to: statement.to, text: '// Every cell has `Plot`.' }]
  const isMissing = !onlyTypes && !neighbours.hasPackage(name)
  return remarked(isMissing ? `Install the package \`${name}${version}\` with npm.` : undefined, name + within)
}
