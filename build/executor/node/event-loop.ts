import { setImmediate } from 'node:timers/promises'

let lastYield: Promise<unknown> = Promise.resolve()

/** Resumes one caller in each turn of the event loop, so that runners' messages are handled in between and none idles. */
export function yieldToEventLoop(): Promise<unknown> {
  lastYield = lastYield.then(() => setImmediate())
  return lastYield
}
