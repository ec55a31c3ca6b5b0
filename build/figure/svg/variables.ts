import { nearest } from '../../shared/nearest.ts'
import { UserError } from '../../shared/user-error.ts'
import { palette } from '../palette.ts'

const innermostVariable = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/gi

export type Variables = Pick<Map<string, string>, 'get'>

/** Leaves only the palette's variables, each spelt one way. `own` holds those that the figure defines. */
export function resolveVariables(value: string, own: Variables): string {
  return value.replace(innermostVariable, (_, name: string, fallback: string | undefined) => {
    if (name === '--plot-background') return 'var(--paper)'
    if (name in palette.light) return `var(${name})`
    const resolved = own.get(name) ?? (fallback && resolveVariables(fallback.trim(), own))
    if (resolved !== undefined) return resolved
    throw new UserError(
      `This figure uses var(${name}), which is not one of the theme's colours.`,
      `Did you mean var(${nearest(name, Object.keys(palette.light))})? There are --series-1 to --series-8, --ink, --muted and --paper.`,
    )
  })
}
