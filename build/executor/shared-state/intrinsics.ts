// The built-in objects that a walk from the globals does not find.

/** Prototypes that no global leads to. */
export function unnamedIntrinsics(): unknown[] {
  const iterables = [[], new Map(), new Set(), '', new URLSearchParams(), ''.matchAll(/./g)]
  const iterators = iterables.map((iterable) => iterable[Symbol.iterator]())
  // Iterator helpers came with Node 22.
  const wrapped = Reflect.get(globalThis, 'Iterator')?.from({ next() {} })
  const helpers = wrapped ? [wrapped, wrapped.drop(0)] : []
  const functions = [function* () {}, async () => {}, async function* () {}]
  return [...iterators, ...helpers, ...functions].map((sample) => Object.getPrototypeOf(sample))
}

/** The prototype of `Intl.Segmenter`'s results is watched on first use, since making a sample in advance is slow. */
export function watchSegments(watch: (prototype: object) => void): void {
  // Firefox has it from version 125.
  if (!Intl.Segmenter) return
  Intl.Segmenter.prototype.segment = new Proxy(Intl.Segmenter.prototype.segment, {
    apply(method, self, values) {
      const result = Reflect.apply(method, self, values)
      watch(Object.getPrototypeOf(result))
      return result
    },
  })
}
