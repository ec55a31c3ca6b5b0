import fs from 'node:fs'
import { hostname } from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { statOf } from '../../shared/paths.ts'

/** No build writes for this long, so an older lock is a dead build's whose process id is in use again. */
const longestHoldMilliseconds = 120_000

/**
 * Runs `work` while no other build of this project does. Each build puts down a ticket and goes ahead only if it then
 * sees no other, so a killed build's ticket can be removed by anyone without a race.
 */
export async function withLock<Result>(folder: string, work: () => Result): Promise<Result> {
  const own = `${process.pid}@${encodeURIComponent(hostname())}`
  for (;;) {
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(path.join(folder, own), '')
    try {
      const others = fs.readdirSync(folder).filter((ticket) => ticket !== own)
      const dead = others.filter((ticket) => !isLive(folder, ticket))
      for (const ticket of dead) fs.rmSync(path.join(folder, ticket), { force: true, recursive: true })
      if (dead.length === others.length) return work()
    } finally {
      fs.rmSync(path.join(folder, own), { force: true })
    }
    await setTimeout(10 + Math.random() * 40)
  }
}

function isLive(folder: string, ticket: string): boolean {
  const [pid, host] = ticket.split('@')
  const age = Date.now() - (statOf(path.join(folder, ticket))?.mtimeMs ?? 0)
  if (host !== encodeURIComponent(hostname()) || age > longestHoldMilliseconds) return false
  try {
    return process.kill(Number(pid), 0)
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === 'EPERM'
  }
}
