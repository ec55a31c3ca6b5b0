import { type ChildProcess, spawnSync } from 'node:child_process'
import type { Duplex } from 'node:stream'
import { decoder, encode } from './framing.ts'
import { CHANNEL, isOpaque, type RunnerMessage } from './protocol.ts'
import { defaultHeapMegabytes, hasGroups, spawnRunner, takeEarly } from './spawn-runner.ts'

export interface Listener {
  message(message: RunnerMessage): void
  /** `stderr` is the end of what the process wrote there. */
  ended(cause: string, stderr: string): void
}

/** The command's handle on a runner, a child process that runs lessons. */
export class RunnerProcess {
  /** The largest memory limit that its heap has room for. */
  readonly memory: number
  /** The ids of the bundles whose code it has been sent. */
  readonly bundles = new Set<string>()
  listener: Listener | undefined
  alive = true
  /** The last lesson that it began. */
  lesson: string | undefined
  readonly #retired: Map<string, string>
  #mayHaveChildren = false
  readonly #child: ChildProcess
  readonly #channel: Duplex

  constructor(memory: number, preloadsPlot: boolean, retired: Map<string, string>) {
    this.#retired = retired
    this.memory = Math.max(memory, defaultHeapMegabytes)
    this.#child = takeEarly(memory) ?? spawnRunner(memory, preloadsPlot)
    let stderr = ''
    this.#child.stderr?.on('data', (chunk) => {
      stderr = (stderr + chunk).slice(-20_000)
    })
    this.#channel = this.#child.stdio[CHANNEL] as Duplex
    this.#channel.on('data', decoder(this.#receive.bind(this)))
    // A broken channel means that the process has ended, which is reported below.
    this.#channel.on('error', () => {})
    this.#child.on('exit', () => this.kill())
    this.#child.on('error', ({ message }) => this.listener?.ended(message, ''))
    this.#child.on('close', (code, signal) => this.listener?.ended(signal ?? `exit status ${code}`, stderr))
  }

  #receive(message: RunnerMessage): void {
    if (message.type === 'untracked') this.#mayHaveChildren ||= isOpaque(message.reason)
    if (message.type === 'retired') this.retire(message.reason)
    else this.listener?.message(message)
  }

  send(message: unknown): void {
    this.#channel.write(encode(message))
  }

  /** Kills it for something that its last lesson did. `reason` completes the sentence "The lesson …". */
  retire(reason: string): void {
    if (this.lesson) this.#retired.set(this.lesson, reason)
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

  /** Kills it, and ignores any messages that are still on their way. */
  discard(): void {
    this.listener = undefined
    this.kill()
    this.#channel.destroy()
    this.#child.stderr?.destroy()
  }
}
