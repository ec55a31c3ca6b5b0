import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkOptions, isString, isStrings, optionError } from '../../build/shared/options.ts'

const rules = {
  caption: { accepts: isString, expected: 'a string', alias: 'title' },
  columns: { accepts: isStrings, expected: 'an array of names' },
}
const table = { rules, unknown: (name) => [`No ${name}.`, 'Remove it.'], wrong: (name) => [`Bad ${name}.`, 'Fix it.'] }

test.each([
  ['captoin', 'No captoin.', 'Did you mean `caption`?'],
  ['title', 'No title.', 'Did you mean `caption`?'],
  ['constructor', 'No constructor.', 'Remove it.'],
  ['columns', 'Bad columns.', 'Fix it.'],
])('the option %s is refused', (name, message, remedy) => {
  expect(optionError(table, name, 'text')).toMatchObject({ message, remedy })
})

test.each([
  [[], "The list's options are an array. They must be an object.", 'Like so.'],
  [{ width: undefined }, 'The list has no option "width".', 'It takes caption, columns.'],
  [{ caption: null }, "The list's caption must be a string, but it is null.", 'Like so.'],
])("a function's options %j are refused in its name", (options, message, remedy) => {
  expect(() => checkOptions(options, { owner: 'The list', usage: 'Like so.', rules })).toThrow(
    expect.objectContaining({ message, remedy }),
  )
})

test('an option passes exactly when it is known, and undefined or accepted', () => {
  const names = fc.oneof(fc.constantFrom('caption', 'columns', '__proto__', 'toString'), fc.string())
  fc.assert(
    fc.property(names, fc.anything(), (name, value) => {
      const isGood = Object.hasOwn(rules, name) && (value === undefined || rules[name].accepts(value))
      expect(optionError(table, name, value) === undefined).toBe(isGood)
    }),
    { seed: 1 },
  )
})
