// Slips that show in a single token: text that is left open, and characters that are not code.
import type { Slip } from './slip.ts'
import { reachIn } from './stop.ts'
import { isWord, type Token, tokensAndCommentsOf } from './tokens.ts'

const curlyQuote = /[‘’‚“”„«»´]/

export function slipInText(source: string): Slip | undefined {
  const tokens = tokensAndCommentsOf(source)
  for (const [index, token] of tokens.entries()) {
    const slip = slipAt(token, tokens[index + 1], source)
    if (slip) return slip
  }
  return undefined
}

function slipAt(token: Token, next: Token | undefined, source: string): Slip | undefined {
  const { type, text, start: offset, isOpen } = token
  if (type === 'StringLiteral') return slipInString(token, next)
  if (type.includes('Template'))
    return isOpen || templateOverruns(token, next, source) ? { code: 'open-quote', offset } : undefined
  if (type === 'MultiLineComment')
    return isOpen || commentOverruns(token, source) ? { code: 'open-comment', offset } : undefined
  if (isOpen) return { code: 'open-regex', offset }
  if (type === 'HashbangComment' || text === '#') return { code: 'hash-comment', offset }
  // `@` starts a decorator.
  if (type !== 'Invalid' || text === '@') return undefined
  return { code: curlyQuote.test(text) ? 'curly-quote' : 'stray-character', offset, name: text }
}

function slipInString({ text, start, end, isOpen }: Token, next: Token | undefined): Slip | undefined {
  if (isOpen) {
    // Elsewhere in the text, it may be a true apostrophe.
    const curly = new RegExp(`${curlyQuote.source}(?!\\p{L})`, 'u').exec(text)
    if (curly) return { code: 'curly-quote', offset: start + curly.index, name: curly[0] }
    return { code: 'open-quote', offset: start }
  }
  if (next?.start !== end || !isWord(next) || /^(?:in|instanceof|as|satisfies)$/.test(next.text)) return undefined
  return /[\p{L}\p{N}]'$/u.test(text) ? { code: 'apostrophe', offset: end - 1 } : { code: 'open-quote', offset: start }
}

/** A template that is left open runs on to the next one, whose text then follows it as code. */
function templateOverruns({ type, text }: Token, next: Token | undefined, source: string): boolean {
  if (!text.includes('\n') || /Head|Middle/.test(type) || !next) return false
  const backticks = source.replace(/\\.|[^`]/gs, '').length
  if (backticks % 2 === 0) return false
  const lastLine = text.slice(text.lastIndexOf('\n') + 1)
  const endsAsOneOpens = /[(=,:?+[] *`$|return `$/.test(lastLine)
  return endsAsOneOpens || !(next.startsLine || next.type === 'Punctuator' || /^(?:\}|as$)/.test(next.text))
}

/** A comment that is left open ends where the next one does. That is valid, so it counts only if the parser suffers by it. */
function commentOverruns({ text, start }: Token, source: string): boolean {
  if (!/\n\s*\/\*/.test(text)) return false
  const reachWith = (opening: string): number => reachIn(source.slice(0, start) + opening + source.slice(start + 2))
  return Math.max(reachWith('//'), reachWith('  ')) > reachWith('/*')
}
