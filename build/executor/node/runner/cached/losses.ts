// What would not be as a cached cell left it, if that cell were skipped.
import { type Kept, type Loss, type Root, VARIABLES } from '../../../cached/kept.ts'
import type { Parts } from './parts.ts'
import { RootNode, type StateGraph } from './state-graph.ts'

/** The objects that a cell has changed or may have, and then all those from which one of them can be reached. */
export class Losses {
  readonly #graph: StateGraph
  readonly #lost = new Map<object, Loss>()
  /** By name, the values of closures' variables that have changed. */
  readonly #assigned = new Map<string, [value: unknown, loss: Loss][]>()
  /** By the holder through which it was found, one of the changes. */
  readonly #changes = new Map<string, Loss>()

  /** The modules that were too large to read through. */
  readonly #tooLarge = new Set<string>()

  /** Compares the graph from before the cell with how things are now. Assignments to variables are stored, and so no loss. */
  constructor(graph: StateGraph) {
    this.#graph = graph
    const reread = graph.rereader()
    for (const [object, before] of graph.nodes) {
      if (object instanceof RootNode && object.root[0] === VARIABLES) continue
      const now = before.gap ? undefined : reread(object)
      if (now && isSame(before, now)) continue
      const [holder, member] = graph.pathTo(object)
      const loss: Loss = { kind: now ? 'changed' : 'unseen', root: [holder, member] }
      this.add(object, loss)
      if (before.gap === 'unread' && holder !== VARIABLES) this.#tooLarge.add(holder)
      if (now && typeof object === 'function') this.#noteAssignments(before, now, loss)
    }
  }

  add(object: object, loss: Loss): void {
    this.#lost.set(object, loss)
    if (loss.kind !== 'not-data') this.#changes.set(loss.root[0], loss)
  }

  /**
   * The lost members of `holders`, which are as the cell left them. A variable that is not data can be reached only from
   * the `suspects`, so unless something has changed, no others are looked into.
   */
  list(holders: Map<string, object>, suspects: string[]): Kept['lost'] {
    if (this.#lost.size === 0) return []
    const graph = this.#graph
    // The variables may hold other values now.
    for (const object of graph.nodes.keys()) {
      if (object instanceof RootNode && object.root[0] === VARIABLES) graph.nodes.delete(object)
    }
    this.#spread()
    for (const [holder, members] of holders) {
      const names = this.#changes.size > 0 ? Object.keys(members) : holder === VARIABLES ? suspects : []
      const roots = names.map((name): Root => [holder, name])
      if (this.#tooLarge.has(holder)) for (const root of roots) this.add(graph.nodeOf(root), { kind: 'unseen', root })
      else graph.explore(roots, (object, parts) => this.#judge(object, parts, this.#behindGap(holder, parts)))
    }
    for (const [object, parts] of graph.nodes) this.#judge(object, parts)
    this.#spread()
    return [...this.#lost].flatMap(([object, loss]): Kept['lost'] => {
      const [holder, member] = object instanceof RootNode ? object.root : []
      return holder !== undefined && member !== undefined ? [[holder, member, loss]] : []
    })
  }

  /** The change that the unknown parts of a function may lead to. Those of a module lead only to that module's. */
  #behindGap(holder: string, { gap }: Parts): Loss | undefined {
    if (!gap) return undefined
    const [any] = this.#changes.values()
    return this.#changes.get(holder) ?? (holder === VARIABLES ? any : undefined)
  }

  /** Whether an object is known to be lost from its own parts. */
  #judge(object: object, { steps, values }: Parts, behindGap?: Loss): boolean {
    if (this.#lost.has(object)) return true
    // Scopes have no identity, but two closures that share a variable see the same name and value.
    const assignment = (value: unknown, at: number): Loss | undefined =>
      this.#assigned.get(String(steps[at]))?.find(([assigned]) => Object.is(assigned, value))?.[1]
    const isFunction = typeof object === 'function'
    let loss = isFunction ? behindGap : undefined
    for (let at = 0; !loss && at < values.length; at++)
      loss = this.#lost.get(values[at] as object) ?? (isFunction ? assignment(values[at], at) : undefined)
    if (loss) this.#lost.set(object, loss)
    return loss !== undefined
  }

  #noteAssignments(before: Parts, now: Parts, loss: Loss): void {
    for (const [at, step] of now.steps.entries()) {
      if (!Array.isArray(step) || Object.is(before.values[at], now.values[at])) continue
      this.#assigned.set(step[0], [...(this.#assigned.get(step[0]) ?? []), [now.values[at], loss]])
    }
  }

  #spread(): void {
    const referrers = new Map<unknown, object[]>()
    for (const [object, { values }] of this.#graph.nodes) {
      for (const value of values) {
        if (!this.#graph.nodes.has(value as object) && !(value instanceof RootNode)) continue
        if (!referrers.get(value)?.push(object)) referrers.set(value, [object])
      }
    }
    // A loop over a Map also visits what is added to it meanwhile.
    for (const [object, loss] of this.#lost) {
      for (const referrer of referrers.get(object) ?? []) if (!this.#lost.has(referrer)) this.#lost.set(referrer, loss)
    }
  }
}

function isSame(before: Parts, now: Parts): boolean {
  const isSameStep = (at: number): boolean =>
    before.steps[at] === now.steps[at] || String(before.steps[at]) === String(now.steps[at])
  return (
    before.values.length === now.values.length &&
    before.values.every((value, at) => Object.is(value, now.values[at]) && isSameStep(at))
  )
}
