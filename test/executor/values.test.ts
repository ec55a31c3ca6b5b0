import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pack } from '../../build/executor/node/packing/pack.ts'
import { fromText, toText } from '../../build/executor/values/packed.ts'
import { unpack } from '../../build/executor/values/unpack.ts'

function roundTrip(variables) {
  const { packed, refused } = pack(variables)
  expect([...refused]).toEqual([])
  return unpack(fromText(JSON.parse(JSON.stringify(toText(packed)))))
}

test('any data comes back as structuredClone gives it', () => {
  const kinds = ['BigInt', 'BoxedValues', 'Date', 'Map', 'Set', 'SparseArray', 'TypedArray', 'UnicodeString']
  const anything = fc.anything(Object.fromEntries(kinds.map((kind) => [`with${kind}`, true])))
  fc.assert(
    fc.property(anything, (value) => void expect(roundTrip({ value }).value).toStrictEqual(structuredClone(value))),
    { seed: 14, numRuns: 400 },
  )
})

test('references stay shared, across variables, through cycles and between views of one buffer', () => {
  const row = { name: 'a' }
  row.self = row
  const floats = new Float64Array([1, 2, 3])
  const back = roundTrip({ row, index: new Map([[row, new Set([row])]]), floats, tail: floats.subarray(1) })
  expect(back.row.self).toBe(back.row)
  expect(back.index.get(back.row).has(back.row)).toBe(true)
  back.tail[0] = 9
  expect([...back.floats]).toEqual([1, 9, 3])
})

test('what structuredClone would lose is kept', () => {
  const pattern = /a/g
  pattern.test('aa')
  const back = roundTrip({
    bin: Object.assign([1, 2], { x0: 0 }),
    long: Object.assign(
      Array.from({ length: 2000 }, (_, at) => (at ? at / 3 : -0)),
      { unit: 'g' },
    ),
    frozen: Object.freeze({ rate: 1 }),
    bare: Object.assign(Object.create(null), { a: undefined }),
    odd: JSON.parse('{"__proto__": {"x": 1}}'),
    bytes: Buffer.from('hi'),
    error: new RangeError('far', { cause: 7n }),
    pattern,
  })
  expect([back.bin.x0, back.long.unit, back.long[0], back.long[1999]]).toEqual([0, 'g', -0, 1999 / 3])
  expect(Object.isFrozen(back.frozen)).toBe(true)
  expect([Object.getPrototypeOf(back.bare), 'a' in back.bare]).toEqual([null, true])
  expect([Object.keys(back.odd), back.odd.x]).toEqual([['__proto__'], undefined])
  expect([String(back.bytes), back.pattern.lastIndex]).toEqual(['hi', 1])
  expect([String(back.error), back.error.cause, Object.keys(back.error)]).toEqual(['RangeError: far', 7n, []])
})

test('a long linked list does not overflow the stack', () => {
  let list = null
  for (let at = 0; at < 50_000; at++) list = { at, next: list }
  expect(roundTrip({ list }).list.next.next.at).toBe(49_997)
})

test('a variable that is not data is refused by its path, and the others are whole', () => {
  class Model {}
  const shared = { n: 1 }
  const { packed, refused } = pack({
    fit: { shared, layers: [{ run() {} }] },
    model: new Model(),
    lazy: {
      get n() {
        return 1
      },
    },
    steps: [1].values(),
    shared,
  })
  expect(Object.fromEntries(refused)).toEqual({
    fit: { path: 'fit.layers[0].run', what: 'a function' },
    model: { path: 'model', what: 'an instance of `Model`' },
    lazy: { path: 'lazy.n', what: 'a getter' },
    steps: { path: 'steps', what: expect.stringMatching(/iterator/i) },
  })
  expect(unpack(packed)).toEqual({ shared: { n: 1 } })
})
