import { type ChildProcess, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import path from 'node:path'
import { getHeapStatistics } from 'node:v8'
import { distFolder } from '../../package/dist.ts'
import { lessonEnvironment } from './environment.ts'

export const hasGroups: boolean = process.platform !== 'win32'

/** Room in the heap for Showwork's own code. */
const ownMegabytes = 64
export const defaultHeapMegabytes: number = getHeapStatistics().heap_size_limit / 2 ** 20 - ownMegabytes

let early: { memory: number; child: ChildProcess } | undefined

/** Starts the first runner while the command is still loading. Until it is taken, it does not keep the command alive. */
export function spawnEarly(memory: number): void {
  const child = spawnRunner(memory, true).on('error', () => {})
  for (const handle of handlesOf(child)) handle.unref()
  process.once('exit', () => child.kill('SIGKILL'))
  early = { memory, child }
}

/** The process from `spawnEarly`, once, if it is alive and has room for `memory`. */
export function takeEarly(memory: number): ChildProcess | undefined {
  if (!early) return undefined
  const { child } = early
  const hasRoom = memory <= Math.max(early.memory, defaultHeapMegabytes)
  early = undefined
  if (!hasRoom || child.pid === undefined || child.exitCode !== null || child.signalCode !== null) {
    child.kill('SIGKILL')
    return undefined
  }
  for (const handle of handlesOf(child)) handle.ref()
  return child
}

/** `preloadsPlot` is for a runner that is started before its first job, and so has time to spare. */
export function spawnRunner(memory: number, preloadsPlot: boolean): ChildProcess {
  // Any V8 flag invalidates Node's built-in code cache, so the heap is enlarged only when it must be.
  const flags = memory > defaultHeapMegabytes ? [`--max-old-space-size=${Math.ceil(memory) + ownMegabytes}`] : []
  const args = [...flags, path.join(distFolder, 'runner.cjs'), String(process.pid), preloadsPlot ? 'preload' : 'lazy']
  // In a process group of its own, so that whatever a lesson starts ends with it.
  return spawn(process.execPath, args, {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    env: lessonEnvironment([]),
    detached: hasGroups,
    windowsHide: true,
  })
}

function handlesOf(child: ChildProcess): (ChildProcess | Socket)[] {
  return [child, ...((child.stdio ?? []).filter(Boolean) as Socket[])]
}
