import { format } from 'node:util'
import { type Kit, kitNames } from '../../../executor/kit/api.ts'
import { createKit, type Drawing } from '../../../executor/kit/kit.ts'
import { Recorder } from '../../../executor/kit/recorder.ts'
import type { Claim } from '../../../executor/recording.ts'
import type { Parcel } from '../../description.ts'
import type { Values } from '../ipynb/fill.ts'
import { valueLine } from '../ipynb/outputs.ts'
import { Displays } from './displays.ts'
import { type Modules, requireDrawing, type Surroundings, surround } from './surroundings.ts'

/** What a notebook's cells reach as `$showwork`. */
export interface Kernel extends Pick<Surroundings, 'import' | 'meta'> {
  /** Makes `local` a global that follows a module's variable, as an import does, until something assigns to it. */
  follow(module: Record<string, unknown>, name: string, local: string): void
  showFigure(name: string): void
  attempt(): void
  check(body: (output: string) => Promise<void>): Promise<void>
}

/** Makes the kit global, for the cells of a notebook. */
export function startKernel(parcel: Parcel, drawing: Drawing | undefined, evaluate: (code: string) => Modules): Kernel {
  const surroundings = surround(parcel, parcel.modules ? evaluate(parcel.modules) : undefined, () => kit)
  const values: Values = new Map()
  const displays = new Displays(parcel.figures ?? [], values)
  /** Set while a check runs. */
  let checked: Claim[] | undefined

  /** A cell may be run again, so each call has a kit that remembers no key or name. */
  function withKit<Result>(use: (fresh: Kit) => Result): Result {
    const recorder = new Recorder({
      overflow(mistake) {
        throw mistake
      },
      output(_, output) {
        if (output.kind === 'figure' || output.kind === 'table') displays.show(output)
      },
    })
    recorder.beginCell()
    const result = use(
      createKit(recorder, {
        variation: 0,
        drawing: () => requireDrawing(drawing),
        readBytes: surroundings.readBytes,
        warn: (message, remedy) => console.warn(`${message} ${remedy}`),
        falseClaim(text) {
          if (!checked) throw new Error(`This claim is false: "${text}"`)
        },
      }),
    )
    for (const cell of recorder.recording.cells) {
      checked?.push(...cell.claims)
      for (const value of cell.values) {
        values.set(value.key, value)
        displays.recorded(value.key)
        console.log(valueLine(value).trimEnd())
      }
    }
    return result
  }

  const entries = kitNames.map((name) => {
    const call = (...given: unknown[]): unknown =>
      withKit((fresh) => Reflect.apply(fresh[name] as () => unknown, fresh, given))
    return [name, name === 'Plot' ? drawing?.Plot : call]
  })
  const kit: Kit = Object.fromEntries(entries)
  Object.assign(globalThis, kit)
  const attempts = new Attempts()

  return {
    import: surroundings.import,
    meta: surroundings.meta,
    follow(module, name, local) {
      const set = (value: unknown): unknown => Object.defineProperty(globalThis, local, { value, writable: true })
      // This fails for a name that a cell has declared with `var`, which then gets the present value.
      if (!Reflect.defineProperty(globalThis, local, { configurable: true, get: () => module[name], set }))
        Reflect.set(globalThis, local, module[name])
    },
    showFigure: (name) => displays.place(name),
    attempt: () => attempts.begin(),
    async check(body) {
      const claims: Claim[] = []
      checked = claims
      await body(attempts.resume()).catch((thrown) => claims.push({ text: String(thrown), holds: false }))
      checked = undefined
      attempts.end()
      for (const { text, holds } of claims) console.log(`${holds ? '✓' : '✗'} ${text}`)
    },
  }
}

/** Keeps what an attempt at an exercise declares from the cells below it. It declares with `var`, so on `globalThis`. */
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
