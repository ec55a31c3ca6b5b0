import { Mistake } from '../../../diagnostic/mistake.ts'
import { ALL_NAMES, envFingerprint } from '../inputs.ts'
import { builtin } from './builtins.ts'
import { readsClock } from './clock.ts'
import { observed } from './observe.ts'
import { cannotTrack, retire, session } from './session.ts'

/** The real one. In a lesson, the global is what `createProcess` makes. */
export const nodeProcess: NodeJS.Process = process

/** Facts about the machine, which the cache compares as it does files. */
const facts = new Set(['platform', 'arch', 'execPath'])
const constants = new Set(['version', 'versions', 'release', 'features', 'config'])
const clocks = new Set(['hrtime', 'uptime', 'cpuUsage'])
/** These change the process, but not what the lesson computes. */
const settings =
  /^(?:chdir|on|once|off|(?:add|prepend(?:Once)?|remove(?:All)?)Listeners?|listeners|listenerCount|[gs]etMaxListeners)$/

/** A `process` of the lesson's own. Whatever is not known to be harmless costs the cache, or the process. */
export function createProcess(): object {
  const stream = (fd: number): object => ({
    fd,
    isTTY: false,
    write,
    on() {},
    once() {},
    off() {},
    end() {},
    emit() {},
    removeListener() {},
  })
  const own: Record<PropertyKey, unknown> = {
    env: createEnv(),
    argv: ['node', 'lesson'],
    execArgv: [],
    stdout: stream(1),
    stderr: stream(2),
    cwd: () => nodeProcess.cwd(),
    nextTick: (callback: () => void, ...values: unknown[]) => nodeProcess.nextTick(callback, ...values),
    emitWarning() {},
    getBuiltinModule: (name: string) => builtin(name),
    exit: refuseExit,
    abort: refuseExit,
    reallyExit: refuseExit,
    exitCode: undefined,
    [Symbol.toStringTag]: 'process',
  }
  return new Proxy(own, {
    has: (_, key) => key in own || key in nodeProcess,
    ownKeys: () => [...new Set([...Reflect.ownKeys(own), ...Object.keys(nodeProcess), 'on', 'once', 'off'])],
    getOwnPropertyDescriptor: (_, key) =>
      Reflect.getOwnPropertyDescriptor(own, key) ??
      (key in nodeProcess ? { get: () => borrow(String(key)), enumerable: true, configurable: true } : undefined),
    get: (_, key) => (key in own || typeof key === 'symbol' ? own[key] : borrow(key)),
  })
}

function borrow(name: string): unknown {
  const value: unknown = Reflect.get(nodeProcess, name)
  if (value === undefined) return value
  if (facts.has(name)) session()?.log.add(['process', name, String(value)])
  else if (constants.has(name)) return structuredClone(typeof value === 'object' ? { ...value } : value)
  else if (typeof value !== 'function') {
    cannotTrack(`reads process.${name}`)
    if (typeof value === 'object') retire()
  } else {
    const note = (): void => {
      if (clocks.has(name)) readsClock()
      else retire()
      if (!settings.test(name)) cannotTrack(`calls process.${name}`)
    }
    const parts = Object.entries(value).map(([key, part]) => [key, observed(part, note)])
    return Object.assign(observed(value.bind(nodeProcess), note), Object.fromEntries(parts))
  }
  return value
}

function createEnv(): NodeJS.ProcessEnv {
  const traps = (['get', 'has', 'getOwnPropertyDescriptor', 'set', 'defineProperty', 'deleteProperty'] as const).map(
    (trap) => [
      trap,
      (env: NodeJS.ProcessEnv, name: string | symbol, value: unknown) => {
        if (typeof name === 'string') session()?.log.add(['env', name, envFingerprint(env[name])])
        if (!/^(?:get|has)/.test(trap)) retire()
        return Reflect.apply(Reflect[trap], undefined, trap === 'get' ? [env, name] : [env, name, value])
      },
    ],
  )
  function ownKeys(env: NodeJS.ProcessEnv): string[] {
    const names = Object.keys(env)
    session()?.log.add(['env', ALL_NAMES, envFingerprint(names.toSorted().join())])
    return names
  }
  return new Proxy(nodeProcess.env, { ...Object.fromEntries(traps), ownKeys })
}

function write(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  session()?.execution.print(typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString())
  const done = rest.at(-1)
  if (typeof done === 'function') nodeProcess.nextTick(done)
  return true
}

function refuseExit(): void {
  const remedy = 'Remove the call. To fail the build, throw an error; to skip code, put it in an `if`.'
  session()?.fail(new Mistake('This cell called `process.exit`, which would end the lesson half done.', remedy))
}
