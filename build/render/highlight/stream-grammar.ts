// In a file of its own, so that the bundle holds no more of CodeMirror than this needs.
import { StreamLanguage, type StreamParser } from '@codemirror/language'
import { highlightTree, Tag, tagHighlighter, tags } from '@lezer/highlight'
import type { Colour, Grammar } from './highlighter.ts'

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.meta, tags.heading], class: 'kw' },
  { tag: [tags.string, tags.regexp, tags.attributeValue, tags.link], class: 'str' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], class: 'num' },
  { tag: tags.comment, class: 'com' },
  { tag: [tags.function(tags.variableName), tags.standard(tags.variableName), tags.attributeName], class: 'fn' },
  { tag: [tags.typeName, tags.className, tags.namespace], class: 'typ' },
  { tag: tags.inserted, class: 'ins' },
  { tag: tags.deleted, class: 'del' },
])

/** The older names that the modes still give some tokens. */
const olderNames: Record<string, Tag> = {
  attribute: tags.attributeName,
  builtin: tags.standard(tags.variableName),
  header: tags.heading,
  property: tags.attributeName,
  'string-2': tags.string,
  tag: tags.tagName,
  type: tags.typeName,
}

export function streamGrammar(mode: StreamParser<unknown>): Grammar {
  const tokenTable = { ...olderNames, ...mode.tokenTable }
  // CodeMirror would print a warning for each name that it does not know.
  const isKnown = (name: string): boolean =>
    name in tokenTable || Reflect.get(tags, name.split('.')[0] ?? '') instanceof Tag
  const token: typeof mode.token = (stream, state) => mode.token(stream, state)?.split(' ').findLast(isKnown) ?? null
  const { parser } = StreamLanguage.define({ ...mode, token, tokenTable })
  return (code, paint) =>
    highlightTree(parser.parse(code), highlighter, (from, to, name) => paint(from, to, name as Colour))
}
