import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import path from 'node:path'
import type { Duplex } from 'node:stream'
import { getHeapStatistics } from 'node:v8'
import { distFolder } from '../../package/dist.ts'
import { lessonEnvironment } from './environment.ts'
import { decoder, encode } from './frames.ts'
import { CHANNEL, type RunnerMessage } from './protocol.ts'

export interface Listener {
  message(message: RunnerMessage): void
  /** `said` is the end of what the process wrote to standard error. */
  ended(cause: string, said: string): void
}

const hasGroups = process.platform !== 'win32'

/** Room in the heap for Showwork's own code. */
const ownMegabytes = 64
const defaultHeapMegabytes = getHeapStatistics().heap_size_limit / 2 ** 20 - ownMegabytes

/** The command's end of a process that runs lessons. */
export class RunnerProcess {
  /** The largest memory limit that its heap has room for. */
  readonly memory: number
  /** The bundles that it holds already. */
  readonly bundles = new Set<string>()
  listener: Listener | undefined
  alive = true
  /** The last lesson that it began. */
  lesson: string | undefined
  readonly #onRetire: (lesson: string, reason: string) => void
  #mayHaveChildren = false
  readonly #child: ChildProcess
  readonly #channel: Duplex

  /** A runner that is started `early` uses the wait to load the drawing code. */
  constructor(memory: number, early: boolean, onRetire: (lesson: string, reason: string) => void) {
    this.#onRetire = onRetire
    this.memory = Math.max(memory, defaultHeapMegabytes)
    // Any V8 flag costs Node its own code cache, so the heap is enlarged only when it must be.
    const flags = memory > defaultHeapMegabytes ? [`--max-old-space-size=${Math.ceil(memory) + ownMegabytes}`] : []
    const args = [...flags, path.join(distFolder, 'runner.cjs'), String(process.pid), early ? 'early' : 'late']
    // In a process group of its own, so that whatever a lesson starts ends with it.
    this.#child = spawn(process.execPath, args, {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
      env: lessonEnvironment([]),
      detached: hasGroups,
      windowsHide: true,
    })
    let said = ''
    this.#child.stderr?.on('data', (chunk) => {
      said = (said + chunk).slice(-20_000)
    })
    this.#channel = this.#child.stdio[CHANNEL] as Duplex
    this.#channel.on(
      'data',
      decoder<RunnerMessage>((message) => this.#receive(message)),
    )
    // A broken channel means that the process has ended, which is reported below.
    this.#channel.on('error', () => {})
    this.#child.on('exit', () => this.kill())
    this.#child.on('error', (failure) => this.listener?.ended(failure.message, ''))
    this.#child.on('close', (code, signal) => this.listener?.ended(signal ?? `exit status ${code}`, said))
  }

  #receive(message: RunnerMessage): void {
    if (message.type === 'untracked') this.#mayHaveChildren ||= message.isOpaque
    if (message.type === 'retired') this.retire(message.reason)
    else this.listener?.message(message)
  }

  send(message: unknown): void {
    this.#channel.write(encode(message))
  }

  /** Kills it for something that its last lesson did. `reason` completes the sentence "The lesson …". */
  retire(reason: string): void {
    if (this.lesson) this.#onRetire(this.lesson, reason)
    this.lesson = undefined
    this.kill()
  }

  kill(): void {
    const { pid } = this.#child
    if (!this.alive || pid === undefined) return
    this.alive = false
    const isRunning = this.#child.exitCode === null && this.#child.signalCode === null
    // Windows has no process groups, and Node ends only a process's direct children with it.
    if (!hasGroups && isRunning && this.#mayHaveChildren)
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true })
    try {
      if (hasGroups) process.kill(-pid, 'SIGKILL')
      else this.#child.kill('SIGKILL')
    } catch {
      // It has ended already.
    }
  }

  /** Kills it, and hears no more from it. */
  discard(): void {
    this.listener = undefined
    this.kill()
    this.#channel.destroy()
    this.#child.stderr?.destroy()
  }
}
