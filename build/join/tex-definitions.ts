// Finds where a formula defines macros, and writes each as a `\def`, which no renderer refuses for a name that it has.

export interface Definition {
  /** With its backslash. A colour has none. */
  name: string
  tex: string
  /** For MathJax, where it cannot read `tex`. */
  forMathJax?: string
  /** The commands in its body. */
  uses: string[]
  /** `\let` and `\edef` take what those mean now, and not what they mean when the macro is used. */
  isEager?: boolean
  /** `\providecommand` gives way to an earlier definition. */
  isFallback?: boolean
}

const command = String.raw`\\(?:[a-zA-Z@]+|[^])`
const definer = '[gex]?def|let|(?:new|renew|provide)command|DeclareMathOperator|definecolor'
const starts = String.raw`%.*|\\verb\*?([^a-zA-Z]).*?\1|(?:\\(?:global|long)\s*){0,2}\\(${definer})(?![a-zA-Z@])|\\[^]`
const afterDef = new RegExp(String.raw`\s*(${command})\s*([^{}]*)`, 'y')
const afterLet = new RegExp(String.raw`\s*(${command})\s*=?\s*(${command}|[^\s{}])`, 'y')
const afterNew = new RegExp(
  String.raw`\s*(\*?)\s*(?:\{\s*(${command})\s*\}|(${command}))\s*(?:\[\s*(\d)\s*\]\s*(?:\[([^\]]*)\]\s*)?)?`,
  'y',
)
const afterColour = /\s*\{(\w+)\}\s*\{\w+\}\s*\{[^{}]*\}/y
const heads: Record<string, RegExp> = { let: afterLet, definecolor: afterColour }
const colours = /(?<=color(?:box)?\s{0,9}(?:\{\w{1,99}\})?\{)\w+/g
const commands = new RegExp(`%.*|${command}`, 'g')
const token = new RegExp(String.raw`${command}|[^\s{}]`, 'uy')

export function commandsIn(tex: string): string[] {
  const names = new Set([...(tex.match(commands) ?? []), ...(tex.match(colours) ?? [])])
  // Tables read it, though they do not name it.
  if (names.has('\\begin')) names.add('\\arraystretch')
  return [...names]
}

/** On one line, so that it can stand before any formula. */
export function define(name: string, parameters: string, typed: string): Definition {
  const body = typed.replace(/\\[\s\S]|%.*\s*/g, (found) => (found.startsWith('%') ? '' : found)).replace(/\s+/g, ' ')
  // Among arguments, the `#` of a colour such as `{#ff0000}` must be doubled.
  const escaped = parameters ? body.replace(/\{(?=#(?:[\da-f]{3}){1,2}\})/gi, '{#') : body
  return { name, tex: `\\def${name}${parameters}{${escaped}}`, uses: commandsIn(body) }
}

export const parametersFor = (count: number): string => '#1#2#3#4#5#6#7#8#9'.slice(0, 2 * count)

/** From a faulty definition on, all is left as typed, for Temml to report. */
export function splitDefinitions(tex: string): (string | Definition)[] {
  const pieces: (string | Definition)[] = []
  const next = new RegExp(starts, 'g')
  let from = 0
  for (let found = next.exec(tex); found; found = next.exec(tex)) {
    if (!found[2]) continue
    const read = readDefinition(found[2], tex, next.lastIndex)
    if (!read) break
    pieces.push(tex.slice(from, found.index), read.definition)
    from = next.lastIndex = read.end
  }
  return [...pieces, tex.slice(from)]
}

function readDefinition(kind: string, tex: string, at: number): { definition: Definition; end: number } | undefined {
  const head = heads[kind] ?? (kind.endsWith('def') ? afterDef : afterNew)
  const found = matchAt(head, tex, at)
  if (!found) return undefined
  const [typed, name = '', rest = ''] = found
  const start = at + typed.length
  if (head === afterColour) return { definition: { name, tex: `\\definecolor${typed}`, uses: [] }, end: start }
  if (head === afterLet)
    return { definition: { name, tex: `\\let${name}=${rest} `, uses: [rest], isEager: true }, end: start }
  const end = argumentEnd(tex, start)
  if (end === undefined) return undefined
  const body = tex[start] === '{' ? tex.slice(start + 1, end - 1) : tex.slice(start, end)
  if (head === afterNew) return { definition: latexDefinition(kind, found, body), end }
  const plain = define(name, rest, body)
  const isEager = kind === 'edef' || kind === 'xdef'
  return { definition: isEager ? { ...plain, tex: plain.tex.replace('def', 'edef'), isEager } : plain, end }
}

function latexDefinition(kind: string, head: RegExpExecArray, body: string): Definition {
  const [, star, braced, bare = '', count, preset] = head
  const name = braced ?? bare
  if (kind === 'DeclareMathOperator') return define(name, '', `\\operatorname${star}{${body}}`)
  const parameters = parametersFor(Number(count ?? 0))
  const isFallback = kind === 'providecommand'
  if (preset === undefined) return { ...define(name, parameters, body), isFallback }
  const inner = define(`\\showwork@${name.replace(/[^a-zA-Z]/g, '')}`, parameters.replace('#1', '[#1]'), body)
  const outer = define(name, '', `\\@ifnextchar[{${inner.name}}{${inner.name}[{${preset}}]}`)
  const forMathJax = `\\newcommand{${name}}[${count}][${preset}]${inner.tex.slice(inner.tex.indexOf('{'))}`
  return { name, tex: inner.tex + outer.tex, forMathJax, uses: [...inner.uses, ...outer.uses], isFallback }
}

/** Where the group or the single token at `start` ends. */
export function argumentEnd(tex: string, start: number): number | undefined {
  if (tex[start] !== '{') return matchAt(token, tex, start) ? token.lastIndex : undefined
  const marks = /\\[\s\S]|%.*|[{}]/g
  let depth = 0
  for (let found = matchAt(marks, tex, start); found; found = marks.exec(tex)) {
    if (found[0] === '{') depth++
    else if (found[0] === '}' && --depth === 0) return marks.lastIndex
  }
  return undefined
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}
