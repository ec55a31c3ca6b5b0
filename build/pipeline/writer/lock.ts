import fs from 'node:fs'
import { hostname } from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { statOf } from '../../shared/paths.ts'

/** No build writes for this long, so an older lock belongs to a dead build whose pid has been reused. */
const longestHoldMilliseconds = 120_000

/**
 * Runs `work` while no other build of this project does. Each build writes a lock file of its own, and goes ahead only if
 * it then sees no other. So anyone can remove a killed build's lock file without a race.
 */
export async function withLock<Result>(folder: string, work: () => Result): Promise<Result> {
  const own = `${process.pid}@${encodeURIComponent(hostname())}`
  for (;;) {
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(path.join(folder, own), '')
    try {
      const others = fs.readdirSync(folder).filter((lockFile) => lockFile !== own)
      const dead = others.filter((lockFile) => !isLive(folder, lockFile))
      for (const lockFile of dead) fs.rmSync(path.join(folder, lockFile), { force: true, recursive: true })
      if (dead.length === others.length) return work()
    } finally {
      fs.rmSync(path.join(folder, own), { force: true })
    }
    await setTimeout(10 + Math.random() * 40)
  }
}

function isLive(folder: string, lockFile: string): boolean {
  const [pid, host] = lockFile.split('@')
  const age = Date.now() - (statOf(path.join(folder, lockFile))?.mtimeMs ?? 0)
  if (host !== encodeURIComponent(hostname()) || age > longestHoldMilliseconds) return false
  try {
    return process.kill(Number(pid), 0)
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'EPERM'
  }
}
