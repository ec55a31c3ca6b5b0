import type { SlipCode } from '../../../shared/codes.ts'

/** The cause of a syntax error, which may be far from where a parser gives up. */
export interface Slip {
  code: SlipCode
  offset: number
  /** The text that is at fault, and what it lacks or should be. */
  name?: string
  meant?: string
  /** One repair that helps, where others might. */
  isGuess?: true
}

type Words = (slip: Slip) => [message: string, remedy: string]

export const wordsFor: Record<SlipCode, Words> = {
  'open-quote': () => ['This quote has no partner.', 'Put a quote of the same kind at each end of the text.'],
  'open-comment': () => ['This comment is never closed.', 'End it with `*/`.'],
  'open-regex': () => ['This regular expression is never closed.', 'End it with `/`, or remove this one.'],
  apostrophe: () => ['This apostrophe ends the text early.', "Write `\\'`, or put the text in double quotes."],
  'curly-quote': ({ name }) => [`\`${name}\` is a curly quote.`, 'Type a straight one: `\'` or `"`.'],
  'hash-comment': () => ['`#` does not start a comment.', 'Write `//`.'],
  'stray-character': ({ name }) => [`\`${name}\` has no meaning in code.`, 'Remove it, or put it in quotes.'],
  'open-bracket': ({ name, meant }) => [`This \`${name}\` is never closed.`, `Add its \`${meant}\`.`],
  'extra-bracket': ({ name, meant }) => [`This \`${name}\` closes nothing.`, `Remove it, or add its \`${meant}\`.`],
  'wrong-bracket': ({ name, meant }) => [
    `This \`${name}\` does not match its opening bracket.`,
    `Write \`${meant}\`, or change the opening bracket.`,
  ],
  'missing-comma': () => ['A comma is missing.', 'Put `,` between the items.'],
  'comma-in-number': () => ['A number cannot have a comma.', 'Write it as `1000` or `0.5`.'],
  'bare-words': () => ['These words are not code.', 'Put text in quotes, and start a comment with `//`.'],
  unfinished: ({ name }) => [`Something is missing after \`${name}\`.`, 'Finish the expression.'],
  'missing-parentheses': ({ name }) => [`\`${name}\` needs parentheses.`, `Write \`${name} (…) { … }\`.`],
  'colon-block': () => ['`:` does not start a block.', 'Put the block between `{` and `}`.'],
  'object-as-block': () => [
    'A statement that starts with `{` is a block.',
    'To show an object, put it in parentheses: `({ … })`.',
  ],
  'wrong-word': ({ name, meant }) => [`\`${name}\` does not belong here.`, `Did you mean \`${meant}\`?`],
  'assignment-as-test': () => ['`=` cannot assign to what is on its left.', 'To compare, write `===`.'],
  'bad-name': () => [
    'A name is needed here.',
    'Use one word that starts with a letter and is not reserved, such as `myScore`.',
  ],
  'declared-twice': ({ name }) => [
    `\`${name}\` has already been declared.`,
    'Choose another name, or declare it once with `let` and then assign to it.',
  ],
  'stray-return': () => ['`return` is outside a function.', 'Remove it: a cell shows the value of its last line.'],
  'stray-await': () => ['`await` is in a function that is not `async`.', 'Put `async` before that function.'],
}
