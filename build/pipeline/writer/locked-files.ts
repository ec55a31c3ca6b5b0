const lockCodes = ['EPERM', 'EACCES', 'EBUSY']
const patienceMilliseconds = 3000

/**
 * Windows refuses to replace or remove a file that another program has open, as virus scanners and indexers briefly do.
 * So there, `change` is tried again for a while.
 */
export function whenUnlocked(change: () => void): void {
  for (const end = performance.now() + patienceMilliseconds; ; ) {
    try {
      change()
      return
    } catch (thrown) {
      const isLocked = process.platform === 'win32' && lockCodes.includes((thrown as NodeJS.ErrnoException).code ?? '')
      if (!isLocked || performance.now() > end) throw thrown
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25)
    }
  }
}
