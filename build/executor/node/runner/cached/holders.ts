import { GLOBALS, PATCHES, type Root, VARIABLES } from '../../../cached/kept.ts'
import { isPath } from '../../module-home.ts'

type Members = Record<string, unknown>

/** By holder, the values of its members at one moment: a module's exports can be assigned to, as globals can. */
export type Holders = Map<string, Members>

/** Whether a holder is anything but a package. */
export const isAuthors = (holder: string): boolean => [VARIABLES, GLOBALS, PATCHES].includes(holder) || isPath(holder)

export function holdersNow(variables: Members, modules: Map<string, Members>): Holders {
  const exports = [...modules].map(([specifier, module]): [string, Members] => [specifier, readableExports(module)])
  return new Map([[VARIABLES, variables], [GLOBALS, globalValues()], ...exports])
}

/** Reading an export may throw, as it does for those of a lesson that no cell imports. */
export function readableExports(module: Members): Members {
  const entries = Object.keys(module).flatMap((name) => {
    try {
      return [[name, module[name]]]
    } catch {
      return []
    }
  })
  return Object.fromEntries(entries)
}

/** Node's own globals are getters here. */
function globalValues(): Members {
  const entries = Reflect.ownKeys(globalThis).flatMap((key) => {
    const property = Reflect.getOwnPropertyDescriptor(globalThis, key) as PropertyDescriptor
    const isNodes = key === 'globalThis' || String(key).startsWith('Symbol(undici.')
    return 'value' in property && !isNodes ? [[String(key), property.value]] : []
  })
  return Object.fromEntries(entries)
}

/** The globals and exports that have other values `now`. */
export function assignedMembers(before: Holders, now: Holders): Root[] {
  return [...now].flatMap(([holder, members]) => {
    const earlier = holder === VARIABLES ? members : (before.get(holder) ?? members)
    const names = Object.keys({ ...earlier, ...members }).filter((name) => !Object.is(earlier[name], members[name]))
    return names.map((name): Root => [holder, name])
  })
}
