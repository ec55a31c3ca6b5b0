import { format } from 'node:util'
import type { Module } from '../../../executor/compile/runtime.ts'
import { Execution } from '../../../executor/execution.ts'
import type { Host } from '../../../executor/host.ts'
import { type Kit, kitNames } from '../../../executor/kit/api.ts'
import type { Drawing } from '../../../executor/kit/kit.ts'
import type { BundleFunction, Modules } from '../../../executor/modules.ts'
import type { Claim } from '../../../executor/recording.ts'
import type { Choices } from '../../../executor/worker/messages.ts'
import { type Values, withQuoted } from '../../../join/fill.ts'
import type { CarriedFiles, Presentation } from '../../description.ts'
import { claimLine, valueLine } from '../ipynb/outputs.ts'
import { Displays } from './displays.ts'
import { exportHost } from './host.ts'

/** What a notebook's cells reach as `$showwork`. */
export interface Kernel extends Pick<Modules, 'import' | 'meta'> {
  /** Makes `local` a global that follows a module's variable, as an import does, until something assigns to it. */
  follow(module: Module, name: string, local: string): void
  /** Gives the cells below a reader's settings and seed. */
  choose(choices: Choices): void
  showFigure(name: string): void
  attempt(): void
  check(body: (output: string) => Promise<void>): Promise<void>
}

/** Makes the kit global, for the cells of a notebook. */
export function startKernel(
  carried: CarriedFiles,
  presentation: Presentation,
  drawing: Drawing | undefined,
  evaluate: (code: string) => BundleFunction,
): Kernel {
  const values: Values = withQuoted(new Map(), carried.quoted)
  const displays = new Displays({ ...presentation, values })
  /** Set while a check runs. */
  let checked: Claim[] | undefined

  const host: Host = {
    ...exportHost({ carried, drawing, modules: carried.modules ? evaluate(carried.modules) : undefined }, () => kit),
    output(_, output) {
      if (output.kind === 'figure' || output.kind === 'table') displays.show(output)
    },
    reported({ severity, message, remedy }) {
      if (severity === 'warning') console.warn(`${message} ${remedy}`)
      else if (!checked) throw new Error(message)
    },
  }

  /** A cell may be run again, so each call is a run of its own, which remembers no key or figure name. */
  function callKit(name: keyof Kit, given: unknown[]): unknown {
    const { kit: fresh, runtime, recording } = new Execution(host)
    runtime.begin(0)
    const result = Reflect.apply(fresh[name] as () => unknown, fresh, given)
    for (const cell of recording.cells) {
      checked?.push(...cell.claims)
      for (const value of cell.values) {
        values.set(value.key, value)
        displays.recorded(value.key)
        console.log(valueLine(value).trimEnd())
      }
    }
    return result
  }

  const functions = kitNames.map((name) => [name, (...given: unknown[]) => callKit(name, given)])
  const kit: Kit = { ...Object.fromEntries(functions), Plot: drawing?.Plot }
  Object.assign(globalThis, kit)
  let notebook = new Execution(host)
  Math.random = () => notebook.random()
  const attempts = new Attempts()

  return {
    import: notebook.runtime.import,
    meta: host.modules.meta,
    follow(module, name, local) {
      const set = (value: unknown): unknown => Object.defineProperty(globalThis, local, { value, writable: true })
      // This fails for a name that a cell has declared with `var`, which then gets the present value.
      if (!Reflect.defineProperty(globalThis, local, { configurable: true, get: () => module[name], set }))
        Reflect.set(globalThis, local, module[name])
    },
    choose({ settings, seed }) {
      Object.assign(host, { settings, variation: seed })
      notebook = new Execution(host)
    },
    showFigure: (name) => displays.place(name),
    attempt: () => attempts.begin(),
    async check(body) {
      const claims: Claim[] = []
      checked = claims
      await body(attempts.resume()).catch((thrown) => claims.push({ text: String(thrown), holds: false }))
      checked = undefined
      attempts.end()
      for (const claim of claims) console.log(claimLine(claim))
    },
  }
}

/** Hides an exercise's declarations from the cells below it. They are made with `var`, so they are on `globalThis`. */
class Attempts {
  readonly #log = console.log
  #before: Map<string, unknown> | undefined
  #attempted = new Map<string, unknown>()
  #printed = ''

  begin(): void {
    this.end()
    this.#before = globalVariables()
    this.#printed = ''
    console.log = (...values) => {
      this.#printed += `${format(...values)}\n`
      this.#log(...values)
    }
  }

  /** Brings the attempt back if its check is run a second time, and gives what it printed. */
  resume(): string {
    if (!this.#before) {
      this.#before = globalVariables()
      for (const [name, value] of this.#attempted) Reflect.set(globalThis, name, value)
    }
    return this.#printed
  }

  end(): void {
    console.log = this.#log
    const changed = [...(this.#before ?? [])].filter(
      ([name, value]) => !Object.is(Reflect.get(globalThis, name), value),
    )
    this.#attempted = new Map(changed.map(([name]) => [name, Reflect.get(globalThis, name)]))
    for (const [name, value] of changed) Reflect.set(globalThis, name, value)
    this.#before = undefined
  }
}

function globalVariables(): Map<string, unknown> {
  const properties = Object.entries(Object.getOwnPropertyDescriptors(globalThis))
  return new Map(properties.flatMap(([name, { writable, value }]) => (writable ? [[name, value]] : [])))
}
