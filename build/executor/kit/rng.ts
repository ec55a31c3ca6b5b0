import { MersenneTwister19937 } from 'random-js'
import { UserError } from '../../shared/user-error.ts'

/** Seeded random numbers, draw for draw those of Python's `random.Random`. */
export interface Rng {
  /** A number from 0 up to, but not including, 1. */
  random(): number
  /** A whole number from `low` to `high`, both included. */
  randint(low: number, high: number): number
  randint(low: bigint, high: bigint): bigint
  /** One of the items, or one character of a string. */
  choice<Item>(items: ArrayLike<Item>): Item
  /** Shuffles the array in place, and returns it. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items
  /** `count` of the items, none taken twice. */
  sample<Item>(items: ArrayLike<Item>, count: number): Item[]
  /** A number between `low` and `high`. */
  uniform(low: number, high: number): number
  /** A draw from the normal distribution; by default the mean is 0 and the standard deviation 1. */
  gauss(mean?: number, deviation?: number): number
}

/** How far a generator has come, as data. */
export interface Stream {
  position(): object
  moveTo(position: object): void
}

class Adopter {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: it makes a subclass put its private fields on `object`.
    return object
  }
}

/** Gives a generator, and each of its methods, a private field. A WeakMap would double the cost of `rng()`. */
class WithStream extends Adopter {
  readonly #stream: Stream

  constructor(object: object, stream: Stream) {
    super(object)
    this.#stream = stream
  }

  static streamOf(object: object): Stream | undefined {
    return #stream in Object(object) ? (object as WithStream).#stream : undefined
  }
}

export const streamOf: (generator: object) => Stream | undefined = WithStream.streamOf

/** Variation 0 is `rng(seed)`; every other one is an unrelated stream. */
export function seededRng(seed: number | bigint, variation: number): Rng {
  const key = keyOf(seed)
  // The last word keeps a variation's key away from those of the seeds that people choose.
  const engine = MersenneTwister19937.seedWithArray(variation === 0 ? key : [...key, variation, 0x9e3779b9])
  let spareGauss: number | undefined

  const random = (): number => ((engine.next() >>> 5) * 2 ** 26 + (engine.next() >>> 6)) / 2 ** 53

  function below(limit: number): number {
    if (limit >= 2 ** 32) return Number(bigBelow(engine, BigInt(limit)))
    const spareBits = Math.clz32(limit)
    for (;;) {
      const draw = engine.next() >>> spareBits
      if (draw < limit) return draw
    }
  }

  function randint(low: number | bigint, high: number | bigint): number | bigint {
    if (!isWhole(low) || !isWhole(high) || low > high) {
      throw new UserError(
        `randint(${String(low)}, ${String(high)}) needs two whole numbers, the lower one first.`,
        'Both ends are included, as in randint(1, 6). For fractions, use uniform(low, high).',
      )
    }
    if (typeof low === 'number' && typeof high === 'number' && high - low < 2 ** 32) return low + below(high - low + 1)
    const draw = BigInt(low) + bigBelow(engine, BigInt(high) - BigInt(low) + 1n)
    return typeof low === 'number' && typeof high === 'number' ? Number(draw) : draw
  }

  const generator: Rng = {
    random,
    randint: randint as Rng['randint'],
    choice<Item>(items: ArrayLike<Item>): Item {
      const list = listOf(items, 'choice')
      if (list.length === 0) throw new UserError('choice() got nothing to choose from.', 'Give it at least one item.')
      return list[below(list.length)] as Item
    },
    shuffle(items) {
      if (typeof items !== 'object' || typeof items?.length !== 'number') throw notAList('shuffle')
      for (let last = items.length - 1; last > 0; last--) {
        const other = below(last + 1)
        const item = items[last]
        items[last] = items[other]
        items[other] = item
      }
      return items
    },
    sample: (items, count) => sample(listOf(items, 'sample'), count, below),
    uniform(low, high) {
      if (typeof low !== 'number' || typeof high !== 'number') {
        throw new UserError('uniform() needs two numbers.', 'Give it both ends, as in uniform(0, 10).')
      }
      return low + (high - low) * random()
    },
    gauss(mean = 0, deviation = 1) {
      let draw = spareGauss
      spareGauss = undefined
      if (draw === undefined) {
        const angle = random() * 2 * Math.PI
        const radius = Math.sqrt(-2 * Math.log(1 - random()))
        draw = Math.cos(angle) * radius
        spareGauss = Math.sin(angle) * radius
      }
      return mean + draw * deviation
    },
  }
  const stream: Stream = {
    position: () => ({ words: { ...engine }, spareGauss }),
    moveTo(position: { words: object; spareGauss?: number }) {
      Object.assign(engine, position.words)
      spareGauss = position.spareGauss
    },
  }
  for (const part of [generator, ...Object.values(generator)]) new WithStream(part, stream)
  return generator
}

/** Python seeds with the 32-bit words of the seed's absolute value, lowest first. */
function keyOf(seed: number | bigint): number[] {
  if (!isWhole(seed)) {
    const shown = typeof seed === 'string' ? JSON.stringify(seed) : String(seed)
    throw new UserError(`rng() needs a whole number as its seed, but got ${shown}.`, 'Give it one, as in rng(42).')
  }
  const key: number[] = []
  for (let rest = BigInt(seed < 0 ? -seed : seed); rest > 0n; rest >>= 32n) key.push(Number(rest & 0xffffffffn))
  return key.length > 0 ? key : [0]
}

function bigBelow(engine: MersenneTwister19937, limit: bigint): bigint {
  const bits = limit.toString(2).length
  for (;;) {
    let draw = 0n
    for (let done = 0; done < bits; done += 32) {
      draw |= BigInt(engine.next() >>> Math.max(32 - (bits - done), 0)) << BigInt(done)
    }
    if (draw < limit) return draw
  }
}

function sample<Item>(items: ArrayLike<Item>, count: number, below: (limit: number) => number): Item[] {
  const { length } = items
  if (!Number.isInteger(count) || count < 0 || count > length) {
    throw new UserError(
      `sample() cannot take ${String(count)} of ${length} items.`,
      `Ask for a whole number from 0 to ${length}. To draw with replacement, call choice() repeatedly.`,
    )
  }
  // Python switches method where a set of indexes gets smaller than a copy of the items, and the draws differ.
  const setSize = 21 + (count > 5 ? 4 ** Math.ceil(Math.log(count * 3) / Math.log(4)) : 0)
  if (length > setSize) {
    const chosen = new Set<number>()
    while (chosen.size < count) chosen.add(below(length))
    return [...chosen].map((index) => items[index] as Item)
  }
  const pool = Array.from(items)
  const taken: Item[] = []
  for (let left = length; left > length - count; left--) {
    const index = below(left)
    taken.push(pool[index] as Item)
    pool[index] = pool[left - 1] as Item
  }
  return taken
}

function listOf<Item>(items: ArrayLike<Item>, method: string): ArrayLike<Item> {
  // Python indexes a string by code point.
  if (typeof items === 'string') return Array.from(items)
  if (typeof items?.length !== 'number') throw notAList(method)
  return items
}

function notAList(method: string): UserError {
  return new UserError(`${method}() needs an array.`, 'Spread a Set, a Map or an iterator into one first: [...items].')
}

function isWhole(value: unknown): boolean {
  return Number.isInteger(value) || typeof value === 'bigint'
}
