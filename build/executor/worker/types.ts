import type { Types } from '../shared-state/change-detector.ts'

/** The prototype of a subclass passes `instanceof` too, but not a call. */
function isA(Type: MapConstructor | SetConstructor, object: object): boolean {
  try {
    return object instanceof Type && !Type.prototype.has.call(object, Symbol())
  } catch {
    return false
  }
}

/** What a browser can tell of Node's `util.types`. */
export const types: Types = {
  isMap: (object) => isA(Map, object),
  isSet: (object) => isA(Set, object),
  isProxy: () => false,
}
