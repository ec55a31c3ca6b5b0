import { loadedBuiltins } from '../builtins.ts'
import { nodeProcess, type Session, sharedState } from '../session.ts'

/** Getters are left alone, since they load things. */
const membersOf = (object: object): unknown[] =>
  Object.values(Object.getOwnPropertyDescriptors(object)).map(({ value }) => value)

/** The objects of the language, of Node and of the kit, whose state is not the lesson's to store. */
export class Builtins {
  /** What the lesson was given, with its members before any cell ran. */
  readonly #given: object[]
  readonly #original: Set<unknown>

  constructor({ execution: { kit, console, runtime }, process }: Session) {
    this.#given = [kit, console]
    this.#original = new Set([process, runtime, ...this.#given, ...this.#given.flatMap(membersOf)])
  }

  /** Returns a test for them, which knows the modules of Node's that are loaded by now. */
  tester(): (object: object) => boolean {
    const ofModules = new Set(
      loadedBuiltins().flatMap((module) => (sharedState.has(module) ? [] : [module, ...membersOf(module)])),
    )
    return (object) => this.#original.has(object) || ofModules.has(object) || sharedState.has(object)
  }

  /** What cells have put on them, such as a `Math.random` of their own. Any code may call that, without naming it. */
  patches(): unknown[] {
    const onGiven = this.#given.flatMap(membersOf).filter((member) => !this.#original.has(member))
    return [...sharedState.additions(notBuiltins()), ...onGiven]
  }

  /** Returns a test of whether they change from now on. */
  checkpoint(): () => boolean {
    const hasChanged = sharedState.checkpoint(notBuiltins())
    const others = (): unknown[] => [
      JSON.stringify([nodeProcess.cwd(), nodeProcess.env]),
      ...this.#given.flatMap(membersOf),
    ]
    const before = others()
    return () => hasChanged() || others().some((part, at) => part !== before[at])
  }
}

/** Globals are followed as variables are. And under a symbol there, Node keeps the connections of `fetch`. */
function notBuiltins(): Set<unknown> {
  const isData = (value: unknown): boolean => typeof value === 'object' && value !== null
  const found = new Set(
    Object.getOwnPropertySymbols(globalThis)
      .map((key) => Reflect.getOwnPropertyDescriptor(globalThis, key)?.value)
      .filter(isData),
  )
  for (const object of found) {
    for (const key of sharedState.has(object) ? Reflect.ownKeys(object) : []) {
      const { value } = Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor
      if (isData(value)) found.add(value)
    }
  }
  return found.add(globalThis)
}
