import { printAs } from './printing.ts'
import { markUntracked, sharedState } from './session.ts'

const machineSpecific = ['dev', 'ino', 'mode', 'uid', 'gid', 'nlink', 'blocks', 'atime', 'mtime', 'ctime', 'birthtime']

/** Takes a `Stats` or a `FileHandle`. A file's times and owner differ between checkouts, so reading them is noted. */
export function observeStats(result: unknown): unknown {
  if (result instanceof Promise) return result.then(observeStats)
  if (typeof result !== 'object' || result === null) return result
  sharedState.watch(Object.getPrototypeOf(result))
  if ('stat' in result) {
    const stat = (result.stat as (options: unknown) => unknown).bind(result)
    return Object.assign(result, { stat: (options: unknown) => observeStats(stat(options)) })
  }
  const note = (): void => markUntracked("reads a file's times or owner")
  // `util.inspect` bypasses a Proxy's traps.
  printAs(result, function () {
    note()
    return this
  })
  return new Proxy(result, {
    get(stats, key) {
      if (typeof key === 'string' && machineSpecific.includes(key.replace(/(?:Ms|Ns|Instant)$/, ''))) note()
      const value: unknown = Reflect.get(stats, key)
      return typeof value === 'function' && key !== 'constructor' ? value.bind(stats) : value
    },
    ownKeys(stats) {
      note()
      return Reflect.ownKeys(stats)
    },
  })
}
