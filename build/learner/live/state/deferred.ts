export interface Deferred {
  promise: Promise<void>
  resolve(): void
  reject(thrown: unknown): void
}

/** `Promise.withResolvers`, which browsers have only since 2024. */
export function deferred(): Deferred {
  let settlers!: Omit<Deferred, 'promise'>
  const promise = new Promise<void>((resolve, reject) => {
    settlers = { resolve, reject }
  })
  return { promise, ...settlers }
}
