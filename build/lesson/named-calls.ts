/** A call of the kit that gives something a name, such as `record('score', …)`. */
export interface NamedCall {
  callee: string
  /** Unset if it is computed. */
  name?: string
  /** The span in the code of the name with its quotes, or else of the callee. */
  offset: number
  length: number
}

const comment = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/
const text = /'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"/
const call = /(?<![\w$])(record|input|figure|table)\s*\(\s*((['"`])([^'"`$\n]+)\3(?=\s*[,)]))?/
// Comments and strings are matched too, so that what only looks like a call in them is passed over.
const token = new RegExp([call, comment, text].map(({ source }) => source).join('|'), 'g')

/** It needs no parser, since it also reads fences that do not run, and may not be valid. */
export function namedCalls(code: string): NamedCall[] {
  return [...code.matchAll(token)].flatMap(({ 0: whole, 1: callee, 2: quoted, 4: name, index }) => {
    if (!callee) return []
    if (!quoted) return { callee, offset: index, length: callee.length }
    return { callee, name: name?.normalize(), offset: index + whole.length - quoted.length, length: quoted.length }
  })
}
