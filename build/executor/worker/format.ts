import type { Format } from '../kit/console.ts'
import { part } from './page.ts'

type Inspect = (value: unknown, options: object) => string

// Node previews a Map's or Set's iterator through V8's internals. Here it is consumed, and `next` is replaced to replay it.
for (const collection of [new Map(), new Set()]) {
  Object.defineProperty(Object.getPrototypeOf(collection.keys()), Symbol.for('nodejs.util.inspect.custom'), {
    value(this: IterableIterator<unknown>, depth: number, options: object, inspect: Inspect) {
      const items = [...this]
      const again = items.values()
      Object.defineProperty(this, 'next', { value: () => again.next(), configurable: true })
      const arePairs = items.length > 0 && items.every((item) => Array.isArray(item) && item.length === 2)
      const name = `[${collection.constructor.name} ${arePairs ? 'Entries' : 'Iterator'}]`
      return `${name} {${inspect(items, { ...options, depth }).slice(1, -1) || '  '}}`
    },
  })
}

/** Primitives are printed here, so that most runs never fetch the inspector. */
export const format: Format = (...values) => {
  const [first] = values
  const hasDirectives = values.length > 1 && typeof first === 'string' && first.includes('%')
  if (!hasDirectives && values.every(printsAsString)) return values.map(String).join(' ')
  return (part('inspector') as typeof import('node-inspect-extracted')).format(...values)
}

function printsAsString(value: unknown): boolean {
  if (typeof value === 'number') return !Object.is(value, -0)
  return typeof value === 'string' || typeof value === 'boolean' || value == null
}
