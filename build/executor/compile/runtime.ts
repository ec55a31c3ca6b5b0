/** The name by which compiled cells reach their `Runtime`. */
export const RUNTIME = '$showwork'

export type Module = Record<string, unknown>

/** What a compiled lesson is called with. */
export interface Runtime {
  /** The kit's member of this name, else the global. */
  ambient(name: string): unknown
  begin(cell: number): void
  /** Ends a cell. `variables` has a getter for each name that it declared, if the compiler was asked for them. */
  end(variables?: Record<string, () => unknown>): Promise<void>
  show(value: unknown): void
  /** One of these two ends a cell that must throw. */
  threw(thrown: unknown): void
  didNotThrow(): void
  /** The text that the previous cell printed. */
  printed(): string
  import(specifier: string): Promise<Module>
  /** An export that must exist. */
  export(module: Module, specifier: string, name: string): unknown
  /** Set where another lesson may import this one's exports. */
  exported?(name: string, value: unknown): void
  meta: object
  /** Stands for a constant where it is assigned to: setting `value` throws. */
  constant(value: unknown): { value: unknown }
  /** Its properties stand for names before their declaration: reading or setting one throws. */
  uninitialised: object
  /** Set by annotated cells. It makes a call from the place of their latest `await`, for a stack trace. */
  fromLastAwait?<Result>(call: () => Result): Result
  /** Returns `value`, which an annotated cell is about to throw. */
  throwing(value: unknown): unknown
  /** An `Error` with the stack trace of `thrown`, as far as that is known. */
  traced(thrown: unknown): unknown
  /**
   * Set where loops are watched, and called from a loop's body, which starts `linesAbove` lines after the loop does. It
   * returns the number of turns until it is to be called again.
   */
  turned?(loop: string, depth: number, linesAbove: number): number
  cached?: CachedRuntime
}

type Variables = Record<string, unknown>

/** What a cell with `cache: true` calls: `begin`, and then either `keep` or `restore`. */
export interface CachedRuntime {
  begin(above: Variables): void
  keep?(variables: Variables): Promise<void>
  /** `declared` are the cell's functions and classes. It sets `restored`. */
  restore(declared: Variables): Promise<void>
  restored?: Variables
  /** Set if the cell cannot be cached, which ends the run. */
  isRefused?: boolean
}
