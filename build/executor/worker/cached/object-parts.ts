import type { Step } from '../../cached/kept.ts'
import { itemsOf } from '../../values/items.ts'
import { types } from '../types.ts'

export type Part = [Step | symbol, unknown]

/** A browser lists a typed array's keys only with a string for each index, which for millions takes seconds and gigabytes. */
const longestListed = 100_000

export const isObject = (value: unknown): value is object => Object(value) === value

/** An object's properties and items. A getter is not called: it stands for itself. */
export function partsOf(object: object, words: string[]): Part[] {
  const propertyOf = (key: string | symbol): Part => {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor
    return [key, get ?? set ?? value]
  }
  if (ArrayBuffer.isView(object)) return [['buffer', object.buffer], ...namedKeysOf(object, words).map(propertyOf)]
  const items = types.isMap(object) || types.isSet(object) ? itemsOf(object as Set<unknown>) : []
  return [...Reflect.ownKeys(object).map(propertyOf), ...items.entries()]
}

/** The keys of a view that are not indexes. A long one is asked only for the `words` of the lesson's code. */
export function namedKeysOf(view: ArrayBufferView, words: string[]): (string | symbol)[] {
  const length = view instanceof DataView ? 0 : (view as Uint8Array).length
  if (length > longestListed) return words.filter((word) => Object.hasOwn(view, word))
  return Reflect.ownKeys(view).slice(length)
}
