const brand = Symbol.for('showwork.user-error')

/**
 * An author's mistake, thrown by code that does not know the place, such as the kit. Whoever catches it adds the
 * place and makes it a diagnostic.
 */
export class UserError extends Error {
  declare readonly remedy: string

  constructor(message: string, remedy: string) {
    super(message)
    Object.defineProperties(this, { remedy: { value: remedy }, [brand]: { value: true } })
  }
}

/** Unlike `instanceof`, this holds across bundles that each have a copy of the class. */
export function isUserError(thrown: unknown): thrown is UserError {
  return typeof thrown === 'object' && thrown !== null && brand in thrown
}
