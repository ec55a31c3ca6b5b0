import { part } from './page.ts'

/** The few of Node's globals that mean the same in a browser. The build refuses a lesson that uses more. */
export function nodeBasics(print: (text: string) => void): object {
  const stream = {
    write(chunk: string | Uint8Array): boolean {
      print(typeof chunk === 'string' ? chunk : new TextDecoder().decode(chunk))
      return true
    },
  }
  const nextTick = (callback: (...values: unknown[]) => void, ...values: unknown[]): void =>
    queueMicrotask(() => callback(...values))
  return {
    global: globalThis,
    process: { env: {}, argv: [], versions: {}, browser: true, stdout: stream, stderr: stream, nextTick },
    setImmediate: (callback: () => void, ...values: unknown[]) => setTimeout(callback, 0, ...values),
    clearImmediate: (timer: number) => clearTimeout(timer),
  }
}

/** Packages made for Node expect a global `Buffer`. Few runs use it, so it is fetched on first use. */
export function offerBuffer(): void {
  const get = (): unknown => (part('buffer') as typeof import('./buffer.ts')).Buffer
  const set = (value: unknown): unknown => Object.defineProperty(globalThis, 'Buffer', { value, writable: true })
  Object.defineProperty(globalThis, 'Buffer', { get, set, configurable: true })
}
