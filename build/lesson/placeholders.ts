import type { RootContent, Text } from 'mdast'
import { placeholderSyntax as syntax } from '../shared/placeholder.ts'
import type { Cell } from './lesson.ts'
import type { Placeholder } from './nodes.ts'
import { type Locate, locator, positionAt, type Source } from './places.ts'

const whole = new RegExp(`^${syntax}$`, 'u')
const inText = new RegExp(String.raw`\\(?=\{\{)\{|${syntax}`, 'gu')
const inTex = new RegExp(String.raw`\\.|${syntax}`, 'gu')

/** The placeholder that `text` is, if it is one. */
export function readPlaceholder(text: string): Placeholder | undefined {
  const match = whole.exec(text)
  return match ? placeholderFrom(match) : undefined
}

function placeholderFrom([value, name = '', format]: RegExpMatchArray): Placeholder {
  const key = name.replaceAll('\\_', '_').replaceAll('\\', '/').normalize()
  return { type: 'placeholder', value, key, spec: format?.trim() }
}

/** Cuts text that is not Markdown at its placeholders. In TeX a backslash keeps its own meaning. */
export function splitPlaceholders(text: string, locate?: Locate, tex = false): (string | Placeholder)[] {
  if (!text.includes('{{')) return [text]
  const parts: (string | Placeholder)[] = []
  let from = 0
  for (const match of text.matchAll(tex ? inTex : inText)) {
    if (match[1] === undefined && tex) continue
    parts.push(text.slice(from, match.index))
    from = match.index + match[0].length
    parts.push(match[1] ? { ...placeholderFrom(match), position: locate?.(match.index, match[0]) } : '{')
  }
  return [...parts, text.slice(from)].filter((part) => part !== '')
}

/** Splits each formula's TeX at its placeholders. */
export function splitFormulas(nodes: RootContent[], source: Source): void {
  for (const node of nodes) {
    if (node.type !== 'math' && node.type !== 'inlineMath') continue
    const locate = locator(source, node.position?.start, node.value)
    node.parts = node.unclosed ? [] : splitPlaceholders(node.value, locate, true)
  }
}

/** A caption or a title from the front matter: plain text, but for its placeholders. */
export function plainPhrase(text: string, locate?: Locate): (Text | Placeholder)[] {
  return splitPlaceholders(text, locate).map((part) =>
    typeof part === 'string' ? { type: 'text', value: part } : part,
  )
}

export function firstPlaceholder(text: string, locate?: Locate): Placeholder | undefined {
  return splitPlaceholders(text, locate).find((part) => typeof part !== 'string')
}

/** A caption that a cell's code gave. A placeholder that the code does not spell out is placed at the fence. */
export function cellPhrase(text: string, lesson: Source, cell: Cell): (Text | Placeholder)[] {
  return plainPhrase(text, (_, typed) => {
    const offset = cell.code.indexOf(typed)
    if (offset < 0) return positionAt(cell.fence.line, cell.fence.column, cell.fence.length)
    return locator(lesson, { line: cell.line, column: 1 }, cell.code)(offset, typed)
  })
}
