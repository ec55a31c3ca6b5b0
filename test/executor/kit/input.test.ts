import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Control, canTake } from '../../../build/executor/inputs.ts'
import { formatValue } from '../../../build/executor/kit/format.ts'
import { controlOf } from '../../../build/executor/kit/input.ts'
import { isUserError } from '../../../build/shared/user-error.ts'
import { run } from '../run-in-process.ts'

test('input records and returns its default, and may repeat itself', async () => {
  const { values, outputs } = await run(
    "const rate = () => input('rate', 0.07, { min: 0, max: 1, format: '.0%' })\nrate() === rate()",
    "[input('size', 2, { options: [1, 2, 'all'] }), input('on', false), input('text', 'a\\nb')].length",
  )
  expect(values).toEqual({ rate: '7%', size: '2', on: 'false', text: 'a\nb' })
  expect(outputs).toEqual(['true', '3'])
})

test.each([
  ["input('What is your name?')", '`What is your name?` cannot be the key'],
  ["input('n')", 'has `undefined` as its default'],
  ["input('n', { min: 1, max: 9 })", 'has an object as its default'],
  ["input('n', NaN, { min: 1, max: 9 })", 'has `NaN` as its default'],
  ["input('n', 3n, { min: 1, max: 9 })", 'has a bigint as its default'],
  ["input('n', 3, 1, 9)", 'options are a number'],
  ["input('n', 3, [1, 3])", 'options are an array'],
  ["input('n', 30, { min: 1, max: 10 })", 'has the default 30, outside its range of 1 to 10'],
  ["input('k', 5, { min: 1, max: input('n', 2, { min: 2, max: 9 }) })", 'the default must too'],
  ["input('n', 3)", 'needs both `min` and `max`'],
  ["input('n', 3, { min: 1 })", 'needs both `min` and `max`'],
  ["input('n', 3, { min: 3, max: 3 })", 'Make `min` less than `max`'],
  ["input('n', 3, { min: 1, max: Infinity })", 'has `Infinity` as its `max`'],
  ["input('n', 3, { min: '1', max: 9 })", 'has "1" as its `min`'],
  ["input('n', 3, { min: 1, max: 9, step: 0 })", 'Give a number above 0'],
  ["input('n', 3, { min: 1, max: 9, step: 10 })", 'does not fit in its range'],
  ["input('n', 3, { min: 1, max: 9, lable: 'N' })", 'Did you mean "label"?'],
  ["input('n', 3, { choices: [3] })", 'Did you mean "options"?'],
  ["input('n', true, { label: ' ' })", 'as its `label`'],
  ["input('n', '3', { min: 1, max: 9 })", 'has a range, but its default is "3"'],
  ["input('n', 3, { options: [3], min: 1 })", 'both `options` and a range'],
  ["input('n', 3, { options: [] })", 'has 0 options'],
  ["input('n', 3, { options: Array.from({ length: 1001 }, (_, n) => n) })", 'has 1001 options'],
  ["input('n', 3, { options: [3, { a: 1 }] })", 'has an object as an option'],
  ["input('n', 3, { options: [3, , 4] })", 'has `undefined` as an option'],
  ["input('n', '', { options: ['', ''] })", 'two options that read ""'],
  ["input('n', 1, { options: [1, '1'] })", 'two options that read "1"'],
  ["input('n', 0.11, { options: [0.11, 0.12], format: '.1f' })", 'two options that read "0.1"'],
  [
    "input('n', '2', { options: [1, 2] })",
    'has the default "2", which is not among its options. Give one of `1`, `2`.',
  ],
  ["input('n', 1, { options: [1, 'all'], format: '.1f' })", 'is for numbers, but the value is the string "all"'],
  ["input('n', 1, { min: 0, max: 9, step: 0.5, format: 'd' })", 'can be a fraction'],
  ["input('n', true, { format: '.1f' })", 'is for numbers'],
  ["input('n', 'x'.repeat(2001))", 'has a default of 2001 characters'],
  ["input('n', 'a'); input('n', 'a', { label: 'N' })", 'was already made'],
  ["input('n', 'a'); input('n', 'a', { format: '>3' })", 'now with the format'],
  ["record('n', input('n', 'a'))", 'both an input and a recorded value'],
  ["record('n', 'a'); input('n', 'a')", 'both an input and a recorded value'],
])('%s is refused', async (code, said) => {
  const { error, remedy } = await run(code)
  expect(`${error} ${remedy}`).toContain(said)
})

test.each([
  [40, 7, 60, 1],
  [2, 1, 3, 1],
  [0, 0, 1, 0.01],
  [0, -1, 1, 0.01],
  [0.07, 0.01, 0.2, 0.001],
  [2.5, 0, 10, 0.1],
  [0, 0, 1e-5, 1e-7],
])('the step of %d from %d to %d is %d', (initial, min, max, step) => {
  expect(controlOf('n', initial, { min, max }).step).toBe(step)
})

test.each([
  [1, 0, 3, '.0%', 0.01],
  [2, 0, 5, '.1f', 0.1],
  [2, 0, 5, '.0f', 1],
  [25, 0, 1000, '.2f', 1],
  [0, 0, 1, 'd', 1],
])('the step of %d from %d to %d with the format %s is %d', (initial, min, max, format, step) => {
  expect(controlOf('n', initial, { min, max, format }).step).toBe(step)
})

test('another input may narrow a range to one value, or to less than a step', async () => {
  const { values } = await run(
    "const n = input('n', 1, { min: 1, max: 9 })",
    "input('k', 1, { min: 1, max: n }) + input('odd', 1, { min: 1, max: n + 1, step: 2 })",
    "input('share', 0.5, { min: 0.5, max: n / 2 })",
  )
  expect(values).toEqual({ n: '1', k: '1', odd: '1', share: '0.5' })
})

test('whole numbers keep to their steps, and fractions need not', () => {
  const taken = (control, ...values) => values.filter((value) => canTake(control, value))
  const odd = controlOf('n', 3, { min: 1, max: 10, step: 2 })
  expect(odd.max).toBe(9)
  expect(taken(odd, -1, 1, 2, 2.5, 3, '3', 9, 10, 11, Number.NaN)).toEqual([1, 3, 9])
  expect(taken(controlOf('n', 7, { min: 0, max: 20, step: 5 }), 5, 6, 7)).toEqual([5, 7])
  expect(taken(controlOf('n', 0.2, { min: 0.1, max: 0.3, step: 0.2 }), 0, 0.125, 0.3)).toEqual([0.125, 0.3])
})

test('a slider takes its ends and its default, and its format fits all that it takes', () => {
  const number = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.double({ noNaN: true, noDefaultInfinity: true }))
  const format = fc.constantFrom(undefined, 'd', ',d', 'x', '.0%', '.2f', ',', 's')
  const property = fc.property(
    fc.tuple(number, number, number),
    fc.option(number, { nil: undefined }),
    format,
    number,
    (three, step, format, value) => {
      const [min, initial, max] = three.toSorted((a, b) => a - b)
      let control: Control
      try {
        control = controlOf('n', initial, { min, max, step, format })
      } catch (thrown) {
        return isUserError(thrown)
      }
      expect(control.step).toBeGreaterThan(0)
      expect([control.min, initial, control.max].filter((each) => !canTake(control, each))).toEqual([])
      if (canTake(control, value)) formatValue(value, format)
    },
  )
  fc.assert(property, { seed: 15, numRuns: 3000 })
})
