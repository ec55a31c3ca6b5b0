// Edits a lesson's program so that it fails in other engines as it does in V8. WebKit and Firefox have no async stack
// traces here. WebKit eliminates tail calls, so endless recursion never overflows the stack, and it reports the wrong
// line for assigning to a constant or using a name before its declaration.
import { type AnyNode, type Program, parse } from 'acorn'
import { findNodeAround, simple } from 'acorn-walk'
import MagicString from 'magic-string'
import { analyse } from '../compile/analysis/scope.ts'
import { marked } from '../compile/rewrite/marks.ts'
import { RUNTIME } from '../compile/runtime.ts'
import { editTracer } from '../compile/trace.ts'
import type { Position } from '../program.ts'
import type { Site } from './v8-messages.ts'

export interface Hooks {
  /** Returns `value`, which is about to be awaited. */
  awaiting(line: number, column: number, value: unknown): unknown
  caught(thrown: unknown): void
}

export interface Instrumented {
  /** A function that takes `Hooks` and returns the program. */
  code: string
  original(position: Position): Position
  /** `position` is in the original. */
  siteAt(position: Position | undefined): Site
}

const hooks = `${RUNTIME}_hooks`
const mayEndInCall = new Set([
  'CallExpression',
  'ChainExpression',
  'ConditionalExpression',
  'LogicalExpression',
  'SequenceExpression',
  'TaggedTemplateExpression',
])

export function instrument(program: string): Instrumented {
  const tree = parse(program, { ecmaVersion: 'latest', locations: true })
  const edits = new MagicString(program)
  const wrap = ({ start, end }: AnyNode, before: string, after: string): unknown =>
    edits.prependRight(start, marked(before)).appendLeft(end, marked(after))
  const keepCaller = (result: AnyNode | null | undefined): unknown =>
    result && mayEndInCall.has(result.type) && wrap(result, '[(', ')][0]')

  /** These uses are sure to throw, so the runtime can do it for the engine. */
  function throwAtMisuse(body: AnyNode[]): void {
    const { declarations, references } = analyse({ ...tree, body: body as Program['body'] })
    const lexical = new Map(
      declarations.flatMap(({ node, kind, names }) => {
        if (kind === 'var' || kind === 'function') return []
        const patterns = node.type === 'VariableDeclaration' ? node.declarations.map(({ id }) => id) : []
        return names.map(({ name, readyAt }) => [name, { kind, readyAt, patterns }] as const)
      }),
    )
    for (const { node, writes, shorthand, deferred } of references) {
      const declared = lexical.get(node.name)
      const key = shorthand ? `${node.name}:` : ''
      // A default in a pattern may use the names before it.
      const isInPattern = declared?.patterns.some(({ start, end }) => start <= node.start && node.start < end)
      if (declared && !deferred && !isInPattern && node.start < declared.readyAt) {
        edits.appendRight(node.start, marked(`${key}${RUNTIME}.uninitialised.`))
      } else if (declared?.kind === 'const' && writes) {
        edits.appendRight(node.start, marked(`${key}${RUNTIME}.constant(`)).prependLeft(node.end, marked(').value'))
      }
    }
  }

  simple(tree, {
    BlockStatement: ({ body }) => throwAtMisuse(body),
    ForStatement: (loop) =>
      loop.init?.type === 'VariableDeclaration' && throwAtMisuse([loop.init, { ...loop, init: null }]),
    ForOfStatement: ({ left, body }) => throwAtMisuse([left, body]),
    ForInStatement: ({ left, body }) => throwAtMisuse([left, body]),
    ReturnStatement: ({ argument }) => keepCaller(argument),
    ArrowFunctionExpression: ({ body }) => keepCaller(body),
    AwaitExpression: ({ argument, loc }) =>
      loc && wrap(argument, `${hooks}.awaiting(${loc.start.line},${loc.start.column + 1},(`, '))'),
    CatchClause: ({ param, body }) =>
      param?.type === 'Identifier' && edits.appendLeft(body.start + 1, marked(`${hooks}.caught(${param.name});`)),
  })
  edits.prepend(`(${hooks}) => `)
  const lineStarts = [
    0,
    ...Array.from(program.matchAll(/\r\n|[\n\r\u2028\u2029]/g), (end) => end.index + end[0].length),
  ]

  function siteAt(position: Position | undefined): Site {
    const offset = position ? (lineStarts[position.line - 1] ?? 0) + position.column - 1 : -1
    return {
      find: (type) => findNodeAround(tree, offset, type)?.node as never,
      quote: (node) => node && program.slice(node.start, node.end),
    }
  }

  return { code: edits.toString(), original: editTracer(edits), siteAt }
}
