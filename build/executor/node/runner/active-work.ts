import { nodeProcess } from './session.ts'

/** Node 26 does not list `readFile` and `writeFile` among its active resources, so calls of `node:fs` are counted here. */
let fileCalls = 0

/** Counts an asynchronous call of `node:fs`, and returns the function to call when it has ended. */
export function beginFileCall(): () => void {
  fileCalls++
  return () => void fileCalls--
}

/** The kind of some work that keeps the event loop alive, if there is any. */
export function activeWork(): string | undefined {
  return fileCalls > 0 ? 'node:fs' : nodeProcess.getActiveResourcesInfo()[0]
}
