// JavaScript and TypeScript, coloured from their tokens: a full parse would be a tenth of a build.
// The editor in the browser uses this too, so that both colour code alike.
import jsTokens from 'js-tokens'
import type { Colour, Grammar } from './highlighter.ts'

const words = (list: string): Set<string> => new Set(list.split(/\s+/))

const keywords = words(`await break case catch class const continue debugger default delete do else enum export extends
  finally for function if import in instanceof let new return super switch this throw try typeof var void while yield`)
/** These are names too, unless more of a declaration follows them. */
const softKeywords = words(`abstract as async declare from get implements infer interface is keyof namespace of override
  private protected public readonly satisfies set static type using`)
const constants = words('true false null undefined NaN Infinity')
const primitives = words('any bigint boolean never number object string symbol unknown')

const colours: Record<string, Colour> = {
  StringLiteral: 'str',
  NoSubstitutionTemplate: 'str',
  RegularExpressionLiteral: 'str',
  JSXString: 'str',
  NumericLiteral: 'num',
  MultiLineComment: 'com',
  SingleLineComment: 'com',
  HashbangComment: 'com',
  JSXIdentifier: 'typ',
}

export function scriptGrammar(jsx: boolean): Grammar {
  return (code, paint) => {
    // After TypeScript's `value!`, a slash would be taken for the start of a regular expression.
    const plain = code.replace(/(?<=[\w)\]])!(?!=)/g, ' ')
    let from = 0
    let before = ''
    for (const { type, value } of jsTokens(plain, { jsx })) {
      const to = from + value.length
      const colour = type === 'IdentifierName' ? colourOfName(value, before, plain.slice(to, to + 40)) : colours[type]
      if (colour) paint(from, to, colour)
      else if (type.startsWith('Template')) {
        const [start, end] = [from + (value.startsWith('}') ? 1 : 0), to - (value.endsWith('${') ? 2 : 0)]
        if (start < end) paint(start, end, 'str')
      }
      if (type !== 'WhiteSpace') before = value
      from = to
    }
  }
}

/** `before` is the previous token, and `after` the text that follows. */
function colourOfName(name: string, before: string, after: string): Colour | undefined {
  const isCalled = /^(?:<[^()=&]*>)?\(/.test(after)
  if (before === '.' || before === '?.') return isCalled ? 'fn' : undefined
  if (after.startsWith('?:') || (after.startsWith(':') && before !== 'case' && name !== 'default')) return undefined
  if (keywords.has(name) || (softKeywords.has(name) && /^ +(?!of |in )[\p{ID_Start}_$#'"`([{*]/u.test(after)))
    return 'kw'
  if (constants.has(name)) return 'num'
  if (isCalled) return before === 'new' ? 'typ' : 'fn'
  if (primitives.has(name)) return /^(?::|<|\||,|as|is|=>|=|\[|readonly|extends)$/.test(before) ? 'typ' : undefined
  return /^\p{Lu}(?:\p{Ll}|$)/u.test(name) && !after.startsWith('.') ? 'typ' : undefined
}
