import { EventEmitter } from 'node:events'
import { Writable } from 'node:stream'
import { ALL_NAMES, envFingerprint } from '../../../shared/inputs.ts'
import { UserError } from '../../../shared/user-error.ts'
import { builtin } from './builtins.ts'
import { readsClock } from './clock.ts'
import { observed } from './observe.ts'
import { printAs } from './printing.ts'
import { markUntracked, nodeProcess, retire, session, sharedState } from './session.ts'

/** These are inputs, which the cache compares as it does files. */
const inputs = new Set(['platform', 'arch', 'execPath'])
const constants = new Set(['version', 'versions', 'release', 'features', 'config'])
const clocks = new Set(['hrtime', 'uptime', 'cpuUsage'])
const emitterMethods = Object.entries(EventEmitter.prototype).filter(([, value]) => typeof value === 'function')

/** A `process` of the lesson's own. Using a part that is not listed prevents caching, retires the runner, or both. */
export function createProcess(): object {
  const [stdout, stderr] = [output(1), output(2)]
  const own: Record<PropertyKey, unknown> = {
    ...eventMethods(),
    env: createEnv(),
    argv: ['node', 'lesson'],
    execArgv: [],
    get stdout() {
      return stdout()
    },
    get stderr() {
      return stderr()
    },
    cwd: () => nodeProcess.cwd(),
    nextTick: (callback: () => void, ...values: unknown[]) => nodeProcess.nextTick(callback, ...values),
    emitWarning() {},
    getBuiltinModule: (name: string) => builtin(name),
    // Older packages ask for this binding, which is a subset of `util.types`.
    binding: (name: string) =>
      name === 'util' ? utilTypes() : (fromNode('binding') as (name: string) => unknown)(name),
    exit: refuseExit,
    abort: refuseExit,
    reallyExit: refuseExit,
    exitCode: undefined,
    [Symbol.toStringTag]: 'process',
  }
  printAs(own, () => 'process {}')
  return new Proxy(own, {
    has: (_, key) => key in own || key in nodeProcess,
    ownKeys: () => [...new Set([...Reflect.ownKeys(own), ...Object.keys(nodeProcess)])],
    getOwnPropertyDescriptor: (_, key) =>
      Reflect.getOwnPropertyDescriptor(own, key) ??
      (key in nodeProcess ? { get: () => fromNode(String(key)), enumerable: true, configurable: true } : undefined),
    get: (_, key) => (key in own || typeof key === 'symbol' ? own[key] : fromNode(key)),
  })
}

const utilTypes = (): object => ({ ...(builtin('util') as typeof import('node:util')).types })

/** A lesson gets its own EventEmitter, so its listeners neither outlive it nor interfere with the runner's. */
function eventMethods(): Record<string, unknown> {
  const events = new EventEmitter()
  return Object.fromEntries(
    emitterMethods.map(([name, method]) => [
      name,
      (...values: unknown[]) => {
        const result = Reflect.apply(method, events, values)
        return result === events ? session()?.process : result
      },
    ]),
  )
}

function fromNode(name: string): unknown {
  const value: unknown = Reflect.get(nodeProcess, name)
  if (value === undefined) return value
  if (inputs.has(name)) session()?.log.add(['process', name, String(value)])
  else if (constants.has(name)) return structuredClone(typeof value === 'object' ? { ...value } : value)
  else if (typeof value !== 'function') {
    markUntracked(`reads process.${name}`)
    if (typeof value === 'object') retire(`reads process.${name}`)
  } else {
    const noteChange = (): void => {
      retire(`calls process.${name}`)
      // It changes the process, but nothing that the cache must know.
      if (name !== 'chdir') markUntracked(`calls process.${name}`)
    }
    const note = clocks.has(name) ? readsClock : noteChange
    const parts = Object.entries(value).map(([key, part]) => [key, observed(part, note)])
    return Object.assign(observed(value.bind(nodeProcess), note), Object.fromEntries(parts))
  }
  return value
}

function createEnv(): object {
  const { env } = nodeProcess
  const traps: ProxyHandler<object> = { ownKeys }
  for (const trap of ['get', 'has', 'getOwnPropertyDescriptor', 'set', 'defineProperty', 'deleteProperty'] as const) {
    traps[trap] = (_: object, name: string | symbol, value?: unknown) => {
      if (typeof name === 'string') session()?.log.add(['env', name, envFingerprint(env[name])])
      if (!/^(?:get|has)/.test(trap)) retire('changes process.env')
      return Reflect.apply(Reflect[trap], undefined, trap === 'get' ? [env, name] : [env, name, value])
    }
  }
  function ownKeys(): string[] {
    const names = Object.keys(env).sort()
    session()?.log.add(['env', ALL_NAMES, envFingerprint(names.join())])
    return names
  }
  // `util.inspect` bypasses a Proxy's traps, so the variables must not be its target.
  const target = {}
  const observedEnv = new Proxy(target, traps)
  printAs(target, () => ({ ...observedEnv }))
  return observedEnv
}

/** Gives a stream that prints into the cell, made when first asked for and again after a pipeline has ended it. */
function output(fd: number): () => Writable {
  let stream: Writable | undefined
  function write(chunk: string | Buffer, _: string, done: () => void): void {
    session()?.execution.print(chunk.toString())
    done()
  }
  return () => {
    sharedState.watch(Writable)
    if (!stream?.writable) stream = Object.assign(new Writable({ write, decodeStrings: false }), { fd, isTTY: false })
    return stream
  }
}

function refuseExit(): void {
  const remedy = 'Remove the call. To fail the build, throw an error; to skip code, put it in an `if`.'
  session()?.fail(new UserError('This cell called `process.exit`, which would end the lesson half done.', remedy))
}
