// The package's main file is UMD, whose requires a bundler cannot follow.
import { type JSONPath, printParseErrorCode, visit } from 'jsonc-parser/lib/esm/main.js'
import { UserError } from '../../shared/user-error.ts'
import { isLongInteger } from './long-integer.ts'

/** `JSON.parse`, except that an integer too long for a number becomes a bigint, and errors name their place. */
export function parseJson<Data = unknown>(text: string, name: string): Data {
  let value: Data
  try {
    value = JSON.parse(text)
  } catch (thrown) {
    // The engine's own message differs between versions and browsers, and often has no position.
    if (thrown instanceof SyntaxError) throwFirstError(text, name)
    throw thrown
  }
  const root = { value }
  eachLongInteger(text, (digits, _line, path) => replaceNumber(root, ['value', ...path], digits))
  return root.value
}

/** Why this JSON cannot be imported as a module, which has no bigints. */
export function jsonImportError(text: string, name: string): UserError | undefined {
  let error: UserError | undefined
  eachLongInteger(text, (digits, line) => {
    error ??= new UserError(
      `Line ${line} of ${name} has the integer ${digits}, which \`import\` would change to ${Number(digits)}.`,
      'Read the file with `readJson`, which gives a bigint, or put the integer in quotes.',
    )
  })
  return error
}

function eachLongInteger(text: string, found: (digits: string, line: number, path: JSONPath) => void): void {
  if (!/(?<![\d."])\d{16}/.test(text)) return
  visit(text, {
    onLiteralValue(literal, offset, length, line, _column, pathOf) {
      const digits = typeof literal === 'number' ? text.slice(offset, offset + length) : ''
      if (isLongInteger(digits)) found(digits, line + 1, pathOf())
    },
  })
}

function replaceNumber(root: object, path: JSONPath, digits: string): void {
  type Holder = Record<string | number, unknown> | undefined
  const last = path.pop() ?? ''
  const holder = path.reduce<Holder>((parent, key) => parent?.[key] as Holder, root as Holder)
  // Of a repeated key only the last value is there.
  if (holder && Number(holder[last]) === Number(digits)) holder[last] = BigInt(digits)
}

function throwFirstError(text: string, name: string): void {
  if (text.trim() === '') throw new UserError(`${name} is empty.`, 'Put JSON in it, such as [] or {}.')
  visit(
    text,
    {
      onError(code, offset, length, line, column) {
        const token = text.slice(offset, offset + Math.min(length, 30))
        const [cause, remedy] = explain(printParseErrorCode(code), token, text.slice(0, offset).trimEnd().at(-1))
        throw new UserError(`${name} is not valid JSON at line ${line + 1}, column ${column + 1}: ${cause}`, remedy)
      },
    },
    { disallowComments: true },
  )
}

function explain(code: string, token: string, previous: string | undefined): [cause: string, remedy: string] {
  if (token === '') return ['the file ends too early.', 'Close every [ and {, and check that the file is whole.']
  if (previous === ',' && /^[\]}]/.test(token)) return [`a comma comes just before this ${token}.`, 'Remove the comma.']
  if (/^['“”‘’]/.test(token)) return [`this text is in ${token[0]} quotes.`, 'Use straight double quotes: "text".']
  if (/^(NaN|Infinity|None|undefined)$/.test(token)) return [`JSON has no ${token}.`, 'Write null for a missing value.']
  if (/^(True|False)$/.test(token)) return [`JSON has no ${token}.`, `Write ${token.toLowerCase()}.`]
  switch (code) {
    case 'InvalidCommentToken':
    case 'UnexpectedEndOfComment':
      return ['JSON has no comments.', 'Remove the comment.']
    case 'UnexpectedEndOfString':
      return ['this string is not closed on its line.', 'Add the closing ", and write a line break as \\n.']
    case 'InvalidEscapeCharacter':
    case 'InvalidUnicode':
      return ['this string has a backslash that starts no escape.', 'Write a backslash as \\\\.']
    case 'InvalidCharacter':
      return ['this string holds a tab or another control character.', 'Write it as an escape, such as \\t.']
    case 'CommaExpected':
      return [`a comma is missing before ${token}.`, 'Add it, or write the value before it as JSON does.']
    case 'ColonExpected':
      return [`a colon is missing before ${token}.`, 'Put one between each key and its value.']
    case 'EndOfFileExpected':
      return ['more follows the first value.', 'Put the values in one array. Read JSON Lines with readText.']
    default:
      return [
        `${JSON.stringify(token)} cannot stand here.`,
        'Put keys and text in double quotes, write numbers as in -0.5, and match each bracket.',
      ]
  }
}
