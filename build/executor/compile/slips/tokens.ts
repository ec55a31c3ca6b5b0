import jsTokens, { type Token as Lexeme } from 'js-tokens'

export interface Token {
  type: Lexeme['type']
  text: string
  start: number
  end: number
  /** A string, template, comment or regular expression that lacks its end. */
  isOpen: boolean
  startsLine: boolean
  /** That of the line on which it starts. */
  indent: number
}

/** Unlike a parser's, this tokenizer goes on after a fault. Spaces and `//` comments are left out. */
export function tokensAndCommentsOf(source: string): Token[] {
  const tokens: Token[] = []
  let [end, lineStart, indent, startsLine] = [0, 0, 0, true]
  // After TypeScript's `value!`, a slash would be taken for the start of a regular expression.
  for (const lexeme of jsTokens(source.replace(/(?<=[\w)\]])!(?= *\/)/g, ' '))) {
    const { type, value: text } = lexeme
    const start = end
    end += text.length
    const isOpen = 'closed' in lexeme && !lexeme.closed
    if (type === 'LineTerminatorSequence') [lineStart, startsLine] = [end, true]
    else if (type !== 'WhiteSpace' && type !== 'SingleLineComment') {
      if (startsLine) indent = start - lineStart
      tokens.push({ type, text, start, end, isOpen, startsLine, indent })
      startsLine &&= type === 'MultiLineComment'
    }
  }
  return tokens
}

export const tokensOf = (source: string): Token[] =>
  tokensAndCommentsOf(source).filter(({ type }) => type !== 'MultiLineComment')

export const isWord = (token: Token | undefined): boolean => token?.type === 'IdentifierName'

export const isCloser = (token: Token | undefined): boolean => /^[)\]}]$/.test(token?.text ?? '')

export const startsValue = (token: Token | undefined): boolean =>
  !!token && (token.type !== 'Punctuator' || /^[([{!~+-]$/.test(token.text))

export const endsValue = ({ type, text }: Token): boolean => type !== 'Punctuator' || /^(?:[)\]}]|\+\+|--)$/.test(text)

/** The index of the token that opens the bracket at `close`, or -1. `pair` is both brackets, such as `()`. */
export function openerOf(tokens: Token[], close: number, [opening, closing]: string): number {
  let depth = 0
  return tokens.slice(0, close + 1).findLastIndex(({ text }) => {
    depth += Number(text === closing) - Number(text === opening)
    return depth === 0
  })
}

/** Neighbours as one token, with a space wherever they are apart. */
export function joined(tokens: Token[]): Token {
  const pieces = tokens.map(({ text, start }, index) => (start > (tokens[index - 1]?.end ?? start) ? ` ${text}` : text))
  return { ...(tokens[0] as Token), end: (tokens.at(-1) as Token).end, text: pieces.join('') }
}
