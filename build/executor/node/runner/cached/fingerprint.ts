import { createHash, randomUUID } from 'node:crypto'
import { GLOBALS, PATCHES, VARIABLES } from '../../../cached/kept.ts'
import { streamOf } from '../../../kit/rng.ts'
import { isPath } from '../../module-home.ts'
import { type GraphScope, StateGraph } from './state-graph.ts'

/**
 * A digest of what a cell can reach of the lesson's variables and helpers. It is for when the cells above use the clock,
 * the network or a process, so that their code and inputs no longer settle what they hand to the cell.
 */
export function fingerprintOf(scope: GraphScope): string {
  const isAuthors = ([holder]: [string, unknown]): boolean =>
    [VARIABLES, GLOBALS, PATCHES].includes(holder) || isPath(holder)
  const graph = new StateGraph({ ...scope, holders: new Map([...scope.holders].filter(isAuthors)) })
  graph.explore([...scope.plan.uses, [PATCHES]])
  const indexes = new Map([...graph.nodes.keys()].map((object, index) => [object, index]))
  const hash = createHash('sha1')
  for (const [object, { steps, values, isIncomplete }] of graph.nodes) {
    if (isIncomplete) return randomUUID()
    const texts = values.map((value) =>
      Object(value) === value
        ? indexes.get(value as object)
        : `${typeof value} ${Object.is(value, -0) ? '-0' : String(value)}`,
    )
    hash.update(JSON.stringify([steps, texts, typeof object === 'function' && positionOf(object)]))
  }
  return hash.digest('base64url')
}

/** Which function it is, and for one of `rng`'s, where its stream stands. */
function positionOf(callable: object): unknown {
  return streamOf(callable)?.position() ?? Function.prototype.toString.call(callable)
}
