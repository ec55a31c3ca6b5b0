import { loadedBuiltins } from '../builtins.ts'
import { type Session, sharedState } from '../session.ts'

/** Tells the objects of the language, of Node and of the kit, whose state is not the lesson's to store. */
export function foreignObjects({ execution, process }: Session): (object: object) => boolean {
  const { kit, console, runtime } = execution
  // Getters are left alone, since they load things.
  const withMembers = (object: object): unknown[] => [
    object,
    ...Object.values(Object.getOwnPropertyDescriptors(object)).map(({ value }) => value),
  ]
  const given = new Set([process, ...[kit, console, runtime, ...loadedBuiltins()].flatMap(withMembers)])
  return (object) => given.has(object) || sharedState.has(object)
}
