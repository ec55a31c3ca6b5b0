import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seededRng } from '../../../build/executor/kit/rng.ts'
import { mistakeOf } from '../../support/mistake.ts'
import { vectors } from './vectors.ts'

const rng = (seed) => seededRng(seed, 0)

const range = (length) => [...Array(length).keys()]

test.each(vectors('rng.jsonl'))("seed %s gives Python's stream", (seed, calls) => {
  const { random, randint, shuffle, sample, ...others } = rng(Number.isSafeInteger(+seed) ? +seed : BigInt(seed))
  const methods = {
    ...others,
    random,
    randint: (low, high) => (typeof low === 'string' ? `${randint(BigInt(low), BigInt(high))}` : randint(low, high)),
    shuffle: (length) => shuffle(range(length)),
    sample: (length, count) => sample(range(length), count),
    skip: (count) => range(count).map(random).at(-1),
  }
  for (const [name, args, expected] of calls) {
    // Maths libraries differ in the last bit of a sine or a logarithm.
    if (name === 'gauss') expect(methods.gauss(...args)).toBeCloseTo(expected, 13)
    else expect(methods[name](...args), `${name}(${args})`).toEqual(expected)
  }
})

test('variation 0 is the seed itself, and no two seeds or variations share a stream', () => {
  expect(seededRng(3, 0).random()).toBe(rng(3).random())
  const seeds = [...range(20), 2 ** 32, 2 ** 32 + 1]
  const firsts = seeds.flatMap((seed) => range(20).map((variation) => seededRng(seed, variation).random()))
  expect(new Set(firsts).size).toBe(firsts.length)
})

test('a shuffle keeps every item, and a sample repeats none', () => {
  const property = fc.property(fc.integer(), fc.nat(300), fc.nat(300), (seed, count, more) => {
    const items = range(count + more)
    expect(new Set(rng(seed).sample(items, count)).size).toBe(count)
    expect(
      rng(seed)
        .shuffle([...items])
        .sort((a, b) => a - b),
    ).toEqual(items)
  })
  fc.assert(property, { seed: 1 })
})

test.each([
  [() => rng(), 'rng() needs a whole number as its seed, but got undefined.'],
  [() => rng(0.5), 'but got 0.5.'],
  [() => rng(1).randint(6, 1), 'randint(6, 1) needs two whole numbers, the lower one first.'],
  [() => rng(1).randint(0, 2.5), 'use uniform(low, high)'],
  [() => rng(1).choice([]), 'nothing to choose from'],
  [() => rng(1).choice(new Set([1])), 'choice() needs an array.'],
  [() => rng(1).shuffle('abc'), 'shuffle() needs an array.'],
  [() => rng(1).sample([1, 2], 3), 'sample() cannot take 3 of 2 items.'],
  [() => rng(1).uniform(1), 'uniform() needs two numbers.'],
])('%s is refused', (action, message) => {
  expect(mistakeOf(action)).toContain(message)
})
