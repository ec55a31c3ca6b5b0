import { expect, test } from 'vitest'
import { Recorder } from '../../../build/executor/kit/recorder.ts'
import { run } from '../run-in-process.ts'

test('record returns its value, and may repeat itself', async () => {
  const { values, outputs } = await run(
    "record('n', 2, '.1f') + record('n', 2, '.1f')",
    "record('संख्या', 10n ** 20n); record('ok', true)",
  )
  expect(values).toEqual({ n: '2.0', संख्या: '100000000000000000000', ok: 'true' })
  expect(outputs[0]).toBe('4')
})

test.each([
  ["record('a b', 1)", '`a b` cannot be the key of a value.'],
  ["record('1st', 1)", '`1st` cannot be the key of a value.'],
  ["record(1, 'n')", '`1` cannot be the key of a value.'],
  ["record('n', 0 / 0)", '`n` cannot be recorded, since it is `NaN`.'],
  ["record('n', [1])", '`n` cannot be recorded, since it is an array.'],
  ["record('n', Promise.resolve(1))", '`n` cannot be recorded, since it is a promise.'],
  ["record('n', 1, 2)", 'The format of `n` is `2`.'],
  ["record('n', 1); record('n', '1')", '`n` was recorded as 1, and now as "1".'],
  ["record('n', 1); record('n', 1, ',')", '`n` was recorded with no format, and now with the format `,`.'],
  ["claim(true, 'swapped')", 'This claim has no text.'],
  ["claim('Some match', [])", 'The condition of the claim "Some match" is an array, not true or false.'],
  ["claim('Up is down', false)", 'This claim is false: "Up is down"'],
  ["figure('a/b', '')", 'A figure cannot be named `a/b`.'],
])('%s is refused', async (code, message) => {
  expect((await run(code)).error).toBe(message)
})

test('an unknown name gets the nearest one', async () => {
  expect((await run('const scores = 1', 'socres')).remedy).toBe('Did you mean `scores`?')
})

test("a terminal's colour codes are left out of what is printed", () => {
  const recorder = new Recorder({})
  recorder.beginCell()
  recorder.print('\x1b[1;31mred\x1b[0m [0m')
  expect(recorder.printedBy(0)).toBe('red [0m')
})
