import { isMistake } from '../../build/diagnostic/mistake.ts'

/** The cause and remedy of the `Mistake` that `action` must throw. */
export function mistakeOf(action) {
  try {
    action()
  } catch (thrown) {
    if (isMistake(thrown)) return `${thrown.message} ${thrown.remedy}`
    throw thrown
  }
  throw new Error('No mistake was thrown.')
}
