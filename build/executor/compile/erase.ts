// Erases a cell's types with Sucrase, and reads its tokens for the cases that it gets wrong. In a browser this file is a
// script of its own, which `worker/erased.ts` stands in for until a cell is edited.
import type { SourceMapInput } from '@jridgewell/trace-mapping'
import { transform } from 'sucrase'
import { parse } from 'sucrase/dist/esm/parser/index.js'
import { formatTokenType } from 'sucrase/dist/esm/parser/tokenizer/types.js'

/** Syntax that erasing cannot compile: a namespace is lost, an enum is wrong, and the other two are left as they are. */
export interface NeedsCompiler {
  syntax: 'namespace' | 'computed-enum' | 'decorator' | 'using'
  line: number
}

export interface Erased {
  code: string
  map(): SourceMapInput
  needsCompiler?: NeedsCompiler
}

interface Token {
  /** `name`, `string`, `num`, or the text of a keyword, a modifier or a punctuator. */
  kind: string
  text: string
  end: number
  isType: boolean
  startsLine: boolean
}

const erasure = { transforms: ['typescript' as const], disableESTransforms: true, keepUnusedImports: true }

// Tokens cost a second parse, which these two spare most cells.
const mayNeedCompiler = /\b(?:namespace|module|enum|using)\s|@/
const mayContinueLine = /^[ \t]*(?:[([`*+-]|\/[^/*])/m

/** Throws Sucrase's `SyntaxError`. */
export function erase(source: string): Erased {
  let code = transform(source, erasure).code
  const separated = mayContinueLine.test(code) ? withSemicolons(source) : source
  if (separated !== source) code = transform(separated, erasure).code
  // Maps are made after cells have run, and Sucrase refuses options that inherit what one added to `Object.prototype`.
  const sourceMapOptions = { __proto__: null, compiledFilename: 'cell.js' }
  const options = { __proto__: null, ...erasure, filePath: 'cell.ts', sourceMapOptions }
  return {
    code,
    map: () => transform(separated, options).sourceMap as SourceMapInput,
    needsCompiler: mayNeedCompiler.test(source) ? findNeedsCompiler(source) : undefined,
  }
}

function tokensOf(source: string): Token[] {
  return parse(source, false, true, false).tokens.map(({ type, start, end, isType }, index, all) => ({
    kind: formatTokenType(type),
    text: source.slice(start, end),
    end,
    isType,
    startsLine: source.slice(all[index - 1]?.end ?? 0, start).includes('\n'),
  }))
}

const declarationWords = new Set(['type', 'interface', 'declare', 'function', 'async', 'export'])
const modifiers = new Set(['private', 'protected', 'public', 'readonly', 'override'])

/**
 * Ends the line above each statement or modifier that will be erased with `;`. Without it, a bracket after the erased
 * text would continue that line as a call or an index. No token moves, so positions stay true.
 */
function withSemicolons(source: string): string {
  const tokens = tokensOf(source)
  const ends = tokens.flatMap(({ startsLine }, index) => {
    const previous = tokens[index - 1]
    const isSplit = previous?.kind === 'export' || previous?.kind === 'default'
    return previous && startsLine && !isSplit && startsErased(tokens, index) ? previous.end : []
  })
  return [0, ...ends].map((start, index) => source.slice(start, ends[index])).join(';')
}

function startsErased(tokens: Token[], index: number): boolean {
  const [token, next, third] = tokens.slice(index, index + 3) as [Token, Token?, Token?]
  if (modifiers.has(token.kind)) {
    const member = tokens.slice(index).find(({ kind }) => !modifiers.has(kind))
    return member?.kind === '[' || member?.kind === '*'
  }
  // Sucrase erases `import type` and `export type { … }` without marking their tokens.
  if ((token.kind === 'import' || token.kind === 'export') && next?.text === 'type') return true
  // This is an alias, and not `type Row,` in an import's braces.
  if (token.text === 'type' && third?.kind !== '=' && third?.kind !== '<') return false
  // A second word on the line tells a declaration from a member of the same name.
  const hasName = next !== undefined && !next.startsLine && /^[\p{ID_Start}$_]/u.test(next.text)
  return hasName && (token.isType ? declarationWords.has(token.text) : token.kind === 'declare')
}

/** The first such syntax, though an enum only if there is no other: it is the one that erasing can approximate. */
function findNeedsCompiler(source: string): NeedsCompiler | undefined {
  const tokens = tokensOf(source)
  const found = tokens.flatMap(({ end }, index) => {
    const syntax = syntaxAt(tokens, index)
    return syntax ? { syntax, line: source.slice(0, end).split('\n').length } : []
  })
  return found.find(({ syntax }) => syntax !== 'computed-enum') ?? found[0]
}

function syntaxAt(tokens: Token[], index: number): NeedsCompiler['syntax'] | undefined {
  const [{ kind, text, isType }, next] = tokens.slice(index, index + 2) as [Token, Token?]
  if (kind === '@') return 'decorator'
  if (kind === 'enum') return hasComputedMember(tokens.slice(index)) ? 'computed-enum' : undefined
  if (kind !== 'name' || next?.kind !== 'name' || next.startsLine) return undefined
  if (isType) return text === 'namespace' || text === 'module' ? 'namespace' : undefined
  return text === 'using' && next.text !== 'of' ? 'using' : undefined
}

/** Sucrase takes a computed string for a number, and adds a reverse mapping for it. `tokens` start at the `enum`. */
function hasComputedMember(tokens: Token[]): boolean {
  const end = tokens.findIndex(({ kind }) => kind === '}')
  return tokens.slice(0, end).some(({ kind }, index) => {
    const next = tokens[index + 1]?.kind
    return kind === '=' ? next === 'name' || next === '`' : kind === 'string' && next === '+'
  })
}
