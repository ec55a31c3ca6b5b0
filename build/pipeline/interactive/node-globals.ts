import { getLineInfo } from 'acorn'
import { analyse } from '../../executor/compile/analysis/scope.ts'
import { toJavaScript } from '../../executor/compile/javascript.ts'
import type { Position } from '../../executor/program.ts'

export interface GlobalUse extends Position {
  /** Which of the sources. */
  index: number
  /** Such as `process.env`. */
  text: string
}

/** What the worker's own `process` has. */
const provided = /^process\.(?:stdout|stderr|nextTick)$/

/** Where sources that share one scope use Node's `process` or `Buffer`, without a `typeof` check. */
export function nodeGlobals(sources: string[]): GlobalUse[] {
  const parsed = sources.flatMap((source, index) => {
    const javascript = toJavaScript(source)
    return 'message' in javascript ? [] : { index, javascript, scope: analyse(javascript.tree) }
  })
  const declared = parsed.flatMap(({ scope }) => scope.declarations.flatMap(({ names }) => names))
  const watched = ['process', 'Buffer'].filter((global) => !declared.some(({ name }) => name === global))
  return parsed.flatMap(({ index, javascript: { code, original }, scope }) =>
    scope.references.flatMap(({ node: { name, start, end } }) => {
      if (!watched.includes(name) || code.includes(`typeof ${name}`)) return []
      const text = name + (/^\.\w+/.exec(code.slice(end, end + 40))?.[0] ?? '')
      const { line, column } = getLineInfo(code, start)
      return provided.test(text) ? [] : { index, text, ...original({ line, column: column + 1 }) }
    }),
  )
}
