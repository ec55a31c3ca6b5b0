// In a file of its own, so that the bundle holds no more of CodeMirror than this needs.
import { StreamLanguage, type StreamParser } from '@codemirror/language'
import type { Parser } from '@lezer/common'
import { Tag, tags } from '@lezer/highlight'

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

export function streamGrammar(mode: StreamParser<unknown>): Parser {
  const tokenTable = { ...olderNames, ...mode.tokenTable }
  // CodeMirror would print a warning for each name that it does not know.
  const isKnown = (name: string): boolean =>
    name in tokenTable || Reflect.get(tags, name.split('.')[0] ?? '') instanceof Tag
  const token: typeof mode.token = (stream, state) => mode.token(stream, state)?.split(' ').findLast(isKnown) ?? null
  return StreamLanguage.define({ ...mode, token, tokenTable }).parser
}
