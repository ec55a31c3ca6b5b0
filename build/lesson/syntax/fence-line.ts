// The parts of a line of colons, as we, Pandoc, MyST and VitePress write it.
import { type Attributes, leadingAttributes } from '../attributes.ts'

export interface FenceLine {
  colons: number
  /** MyST's is in braces. Pandoc's `::: {.note}` has none. */
  name: string
  /** The columns of the title, from 0: in brackets, after the name, or in an attribute. */
  title?: [from: number, to: number]
  /** What follows the name and the title. */
  rest: string
  /** What `rest` says. Unset if it is neither attributes nor blank. */
  attributes?: Attributes
}

const head = /^(:+)\s*(\{[a-z][\w:-]*\}|[\p{L}\p{M}\d_-]*)\s*/iu
const titleAttribute = /[\s{,](?:title|name)\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'{},]+))/d
/** Where attributes may start after a title in plain words, which may have braces of its own. */
const attributesAfterWords = /(?<=\s)\{(?=[#.]|[\w-]+=|open\b)/

/** Two colons start prose too, as in `::before`. That gives `undefined`. */
export function readFenceLine(line: string): FenceLine | undefined {
  const [{ length: start } = '', { length: colons } = '', name = ''] = head.exec(line) ?? []
  const bracket = line[start] === '[' ? closingBracket(line, start) : -1
  if (colons < 2 || (colons === 2 && (bracket < 0 || !/^::[a-z]/i.test(line)))) return undefined
  // Pandoc allows more colons at the end.
  const end = colons === 2 ? line.length : Math.max(start, lengthWithoutColons(line))
  const upTo = (restStart: number, title: FenceLine['title']): FenceLine => {
    const rest = line.slice(restStart, end).trim()
    const found = leadingAttributes(rest || '{}')
    return {
      colons,
      name,
      title,
      rest,
      attributes: found && found.length >= rest.length ? found.attributes : undefined,
    }
  }

  const labelled = bracket < 0 ? undefined : upTo(bracket + 1, [start + 1, bracket])
  // A title in plain words may start with a link.
  if (labelled && (colons === 2 || line[bracket + 1] !== '(')) return labelled
  if (name && start < end && !/^\{(?!\{)/.test(line.slice(start))) {
    const words = line.slice(start, end).split(attributesAfterWords, 1)[0] as string
    return upTo(start + words.length, [start, start + words.trimEnd().length])
  }
  // After a name, attributes are for a plugin to read as they are.
  const value = name ? undefined : titleAttribute.exec(line)?.indices?.findLast(Boolean)
  return upTo(start, value)
}

function lengthWithoutColons(line: string): number {
  const trimmed = line.trimEnd()
  let end = trimmed.length
  while (trimmed[end - 1] === ':') end--
  return trimmed.length - end > 2 ? end : trimmed.length
}

function closingBracket(line: string, start: number): number {
  let depth = 0
  for (const { 0: mark, index } of line.slice(start).matchAll(/\\.|[[\]]/g)) {
    if (mark === '[') depth++
    else if (mark === ']' && --depth === 0) return start + index
  }
  return -1
}
