import { UserError } from '../../shared/user-error.ts'
import { describe } from './values.ts'

const validName = /^[\p{L}\p{N}_-][\p{L}\p{M}\p{N}_-]*$/u

const advice = {
  figure: { example: "figure('growth', { marks: […] })", reason: 'Names become file names, so they' },
  table: { example: "table(rows, { name: 'fit' })", reason: 'Names' },
}

/** Checks the name of a new figure or table. `taken` has the earlier ones of its kind, by their lower case. */
export function checkName(kind: keyof typeof advice, name: unknown, taken: Map<string, string>): void {
  const { example, reason } = advice[kind]
  if (typeof name !== 'string' || !validName.test(name) || name.length > 60) {
    throw new UserError(
      `A ${kind} cannot be named ${typeof name === 'string' ? `\`${name}\`` : `by ${describe(name)}`}.`,
      `Give it a name of up to 60 letters, digits, \`-\` and \`_\`: \`${example}\`.`,
    )
  }
  const twin = taken.get(name.normalize().toLowerCase())
  if (twin === undefined) return
  throw new UserError(
    `This lesson already has a ${kind} named \`${twin}\`.`,
    `Give each ${kind} a name of its own. ${reason} must differ by more than letter case.`,
  )
}
