import { isDeepStrictEqual } from 'node:util'

/** The keys of a view that are not indexes, such as a matrix's `rows`. Listing the indexes is slow, so it first asks if there are any. */
export function namedKeysOf(view: ArrayBufferView): (string | symbol)[] {
  if (view instanceof DataView) return Reflect.ownKeys(view)
  const bare = Object.setPrototypeOf(Uint8Array.prototype.subarray.call(view), Object.getPrototypeOf(view))
  return isDeepStrictEqual(view, bare) ? [] : Reflect.ownKeys(view).slice((view as Uint8Array).length)
}
