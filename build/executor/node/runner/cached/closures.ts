import { pathToFileURL } from 'node:url'
import { distFolder } from '../../../../package/dist.ts'
import { GLOBALS, type Root } from '../../../cached/kept.ts'
import { globalRoot, type Plan } from '../../../cached/plan.ts'
import { SCOPE_MARK } from '../../../cached/rewrite.ts'
import { bundleCode } from '../bundle-scripts.ts'
import { type Internals, internalsOf } from './debugger.ts'
import { type FreeVariables, freeVariablesOf } from './free-variables.ts'

/** Why an object has more parts than were read: V8 does not show them, or there was no time to look. */
export type Gap = 'hidden' | 'unread'

export const sourceOf = (callable: unknown): string => Function.prototype.toString.call(callable)
export const usesPrivateName = (source: string): boolean => /\.\s*#/.test(source)

/** The closures of Node and of Showwork hold none of the lesson's state. */
const ownScripts = ['node:', distFolder, pathToFileURL(distFolder).href]

/** Reads the variables that functions use. It keeps copies of scopes, so it serves only while no cell runs. */
export class Closures {
  readonly #plan: Plan
  readonly #nodeOf: (root: Root) => object
  #inspections: number
  /** By a bundle's code, its top-level variables. */
  readonly #topScopes = new Map<string, Record<string, unknown>>()

  /** `nodeOf` gives what stands for a global or a name of the lesson's scope. */
  constructor(plan: Plan, nodeOf: (root: Root) => object, mostInspections: number) {
    this.#plan = plan
    this.#nodeOf = nodeOf
    this.#inspections = mostInspections
  }

  /** `owner` is the object through which the function was reached. */
  read(callable: object, owner: object | undefined): { parts: Internals['parts']; gap?: Gap } {
    const source = sourceOf(callable)
    const free = freeVariablesOf(source)
    const internals = (free && this.#withoutInspecting(source, free)) ?? this.#inspect(callable)
    if (!internals) return { parts: [], gap: 'unread' }
    const { scopes, parts, script = '' } = internals
    if (ownScripts.some((start) => script.startsWith(start))) return ofOwnClosure(callable, scopes)
    // Without source, it is bound or else native.
    if (!free) return { parts, gap: parts.length > 0 ? undefined : 'hidden' }

    for (const { name, member } of free.references) {
      const scope = scopes.find((each) => Object.hasOwn(each, name))
      if (scope && !Object.hasOwn(scope, SCOPE_MARK)) parts.push([name, scope[name]])
      else parts.push([name, this.#nodeOf(scope ? this.#plan.rootOf(name, member) : globalRoot(name, member))])
    }
    if (!free.capturesThis) return { parts }
    // V8 does not show a captured `this`. In a class's field, it is the instance.
    return isFieldOf(owner, callable) ? { parts: [...parts, ['this', owner]] } : { parts, gap: 'hidden' }
  }

  /** esbuild gives no inner variable the name of a top-level one or a global, so most of a bundle needs only that scope. */
  #withoutInspecting(source: string, { references }: FreeVariables): Internals | undefined {
    if (usesPrivateName(source)) return undefined
    if (references.length === 0) return { scopes: [], parts: [] }
    if (references.some(({ name }) => this.#plan.rootOf(name)[0] !== GLOBALS)) return undefined
    for (const [code, scope] of this.#topScopes) {
      const isTopLevel = references.every(({ name }) => Object.hasOwn(scope, name) || name in globalThis)
      if (isTopLevel && code.includes(source)) return { scopes: [scope], parts: [] }
    }
    return undefined
  }

  #inspect(callable: object): Internals | undefined {
    if (this.#inspections-- <= 0) return undefined
    const internals = internalsOf(callable)
    const [code, top] = [bundleCode(internals.script ?? ''), internals.scopes.at(-1)]
    if (code && top) this.#topScopes.set(code, top)
    return internals
  }
}

/** Such a closure may wrap one of the lesson's functions, as `promisify` does. And `require` hands out unseen modules. */
function ofOwnClosure(callable: object, [inner = {}, ...outer]: Internals['scopes']): ReturnType<Closures['read']> {
  const wrapped = outer.length > 0 ? Object.entries(inner).filter(([, value]) => typeof value === 'function') : []
  return { parts: wrapped, gap: Object.hasOwn(callable, 'cache') ? 'hidden' : undefined }
}

function isFieldOf(owner: object | undefined, value: object): boolean {
  if (!owner || Object.getPrototypeOf(owner) === Object.prototype) return false
  return Object.values(Object.getOwnPropertyDescriptors(owner)).some((property) => property.value === value)
}
