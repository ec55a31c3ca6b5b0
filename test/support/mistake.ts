import { isUserError } from '../../build/shared/user-error.ts'

/** The cause and remedy of the `UserError` that `action` must throw. */
export function mistakeOf(action) {
  try {
    action()
  } catch (thrown) {
    if (isUserError(thrown)) return `${thrown.message} ${thrown.remedy}`
    throw thrown
  }
  throw new Error('No mistake was thrown.')
}
