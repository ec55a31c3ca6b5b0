// Slips that show in a single token: text that is left open, and characters that are not code.
import type { Slip } from './slip.ts'
import { isWord, type Token } from './tokens.ts'

const curlyQuote = /[‘’‚“”„«»´]/

export function slipInText(tokens: Token[]): Slip | undefined {
  for (const [index, token] of tokens.entries()) {
    const slip = slipAt(token, tokens[index + 1])
    if (slip) return slip
  }
  return undefined
}

function slipAt(token: Token, next: Token | undefined): Slip | undefined {
  const { type, text, start: offset, isOpen } = token
  if (type === 'StringLiteral') return slipInString(token, next)
  if (type.includes('Template')) return isOpen || hasOverrun(token, next) ? { code: 'open-quote', offset } : undefined
  if (isOpen) return { code: type === 'MultiLineComment' ? 'open-comment' : 'open-regex', offset }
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
function hasOverrun({ type, text }: Token, next: Token | undefined): boolean {
  if (!text.includes('\n') || /Head|Middle/.test(type) || !next) return false
  const lastLine = text.slice(text.lastIndexOf('\n') + 1)
  const endsAsOneOpens = /[(=,:?+[] *`$|return `$/.test(lastLine)
  return endsAsOneOpens || !(next.startsLine || next.type === 'Punctuator' || /^(?:\}|as$)/.test(next.text))
}
