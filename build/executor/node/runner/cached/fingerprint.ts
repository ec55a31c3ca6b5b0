import { createHash } from 'node:crypto'
import { types } from 'node:util'
import { PATCHES, type Root } from '../../../cached/kept.ts'
import { streamOf } from '../../../kit/rng.ts'
import { nodeProcess, type Session } from '../session.ts'
import { sourceOf } from './closures.ts'
import { isAuthors } from './holders.ts'
import { type GraphScope, StateGraph } from './state-graph.ts'

/**
 * A digest of what a cell can reach of the lesson's variables and helpers. It is for when the cells above use the clock,
 * the network or a process, so that their code and inputs no longer settle what they hand to the cell. If a part of
 * that cannot be read, it returns the root that leads there.
 */
export function fingerprintOf(scope: GraphScope, { job, execution }: Session): string | Root {
  const graph = new StateGraph({
    ...scope,
    holders: new Map([...scope.holders].filter(([holder]) => isAuthors(holder))),
  })
  graph.explore([...scope.plan.uses, ...scope.plan.loads.map((specifier): Root => [specifier]), [PATCHES]])
  const indexes = new Map([...graph.nodes.keys()].map((object, index) => [object, index]))
  const { random, recorder } = execution.state
  const { indent, counts } = recorder.consoleState
  const assignedEnv = Object.entries(nodeProcess.env).filter(([name, value]) => value !== job.env[name])
  const hash = createHash('sha1').update(
    JSON.stringify([streamOf(random)?.position(), indent, [...counts], assignedEnv]),
  )
  for (const [object, { steps, values, gap }] of graph.nodes) {
    const [holder, member, ...path] = gap === 'hidden' ? graph.pathTo(object) : []
    // What the cells above have fetched lies near the variables, and not in a function that is deep in a package.
    if (holder && !(typeof object === 'function' && path.some(Array.isArray))) return [holder, member]
    const texts = values.map((value) =>
      Object(value) === value
        ? indexes.get(value as object)
        : `${typeof value} ${Object.is(value, -0) ? '-0' : String(value)}`,
    )
    hash.update(JSON.stringify([steps, texts, identityOf(object)]))
  }
  return hash.digest('base64url')
}

/** What was settled when an object was made, and so is not among its parts. For one of `rng`'s, where its stream stands. */
function identityOf(object: object): unknown {
  if (typeof object === 'function') return streamOf(object)?.position() ?? sourceOf(object)
  if (ArrayBuffer.isView(object)) return [object.constructor.name, object.byteOffset, object.byteLength]
  if (types.isRegExp(object) || types.isBoxedPrimitive(object)) return object.toString()
  const isFormatter = !types.isProxy(object) && Object.prototype.toString.call(object).startsWith('[object Intl.')
  return isFormatter && (object as Partial<Intl.Collator>).resolvedOptions?.()
}
