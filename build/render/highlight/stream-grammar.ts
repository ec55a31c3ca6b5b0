import { StreamLanguage, type StreamParser } from '@codemirror/language'
import type { Parser } from '@lezer/common'

/** In a file of its own, so that the bundle holds no more of CodeMirror than this needs. */
export function streamGrammar(mode: StreamParser<unknown>): Parser {
  return StreamLanguage.define(mode).parser
}
