import fc from 'fast-check'
import { expect, test } from 'vitest'
import { canTake } from '../../build/executor/inputs.ts'
import { nearestStep, stepped } from '../../build/learner/inputs/steps.ts'
import { exactText, typedNumber } from '../../build/learner/inputs/typed-number.ts'

const slider = (min, max, step, initial = min) => ({ kind: 'slider', initial, min, max, step })

test.each([
  [slider(0.01, 0.2, 0.01), 0.07, 1, 0.08],
  [slider(-0.3, 0.3, 0.1), -0.1, 1, 0],
  [slider(0, 1, 0.1), 0.25, 1, 0.3],
  [slider(0, 1, 0.1), 0.25, -1, 0.2],
  [slider(0, 1, 0.3), 0.9, 1, 1],
  [slider(0, 1, 0.3), 1, -1, 0.9],
  [slider(1, 9, 2), 3, Infinity, 9],
  [slider(1e-9, 1e-8, 1e-9), 2e-9, 1, 3e-9],
  [slider(0, 1, 1 / 3), 2 / 3, 1, 1],
])('in %o, %d moved by %d steps is %d', (control, from, steps, expected) => {
  expect(stepped(control, from, steps)).toBe(expected)
})

test('every step is the number that one would type', () => {
  const given = fc.tuple(fc.integer({ min: -999, max: 999 }), fc.integer({ min: 1, max: 99 }), fc.nat(99), fc.nat(6))
  const property = fc.property(given, ([min, step, count, places]) => {
    const at = (digits) => Number(`${digits}e-${places}`)
    const control = slider(at(min), at(min + 100 * step), at(step))
    const next = at(min + (count + 1) * step)
    expect(stepped(control, at(min + count * step), 1)).toBe(next)
    expect(nearestStep(control, next * (1 + 1e-15))).toBe(next)
    expect(canTake(control, next)).toBe(true)
  })
  fc.assert(property, { seed: 1, numRuns: 2000 })
})

const wide = slider(-1e7, 1e7, 0.5)
const share = slider(0.01, 0.2, 0.01)

test.each([
  ['12%', share, '.0%', 0.12],
  [' 7 ', share, '.0%', 0.07],
  ['0.12', share, '.0%', 0.12],
  ['12,5 %', share, '.0%', 0.125],
  ['7%', share, '', 0.07],
  ['1,000', wide, ',', 1000],
  ['12,34,567', wide, ',', 1234567],
  ['1 000', wide, '', 1000],
  ['1,000.5', wide, '', 1000.5],
  ['1.000,5', wide, '', 1000.5],
  ['1.000', wide, '', 1],
  ['0,125', wide, '', 0.125],
  ['1,5', wide, '', 1.5],
  ['20,000', slider(0, 100, 1), ',', undefined],
  ['1', slider(0.05, 1, 0.05), '.0%', undefined],
  ['−3', wide, '', -3],
  ['1e3', wide, '', 1000],
  ['४२', wide, '', 42],
  ['٣٫٥', wide, '', 3.5],
  ['ff', slider(0, 255, 1), 'x', 255],
  ['0b101', slider(0, 255, 1), '#b', 5],
  ...['', '%', 'ten', '1,2,3', '0x10', 'Infinity', '1e9'].map((text) => [text, wide, '', undefined]),
  ['2.5', slider(1, 10, 1), '', undefined],
  ['21%', share, '.0%', undefined],
])('"%s" typed for %o with the format "%s" is %s', (text, control, spec, expected) => {
  expect(typedNumber(text, control, spec)).toBe(expected)
})

test('the field shows a value as formatted, unless that would round it', () => {
  const shown = [0.07, 0.125].map((value) => exactText(value, share, '.0%'))
  expect([...shown, exactText(1234.5, wide, ',.1f'), exactText(0.25, wide, 'd')]).toEqual([
    '7%',
    '12.5%',
    '1,234.5',
    '0.25',
  ])
})
