import { parse } from 'acorn'
import { simple } from 'acorn-walk'
import MagicString from 'magic-string'

/**
 * In Node 20, `{ ...a, b }` gives every object a hidden class of its own. That takes eight times as long as copying, and
 * defeats the inline caches of all code that then reads the object. Only a literal's first spread is affected, so each gets an
 * empty one before it, which changes no meaning.
 */
export function withSteadyShapes(code: string): MagicString {
  const edits = new MagicString(code)
  simple(parse(code, { ecmaVersion: 'latest', sourceType: 'module' }), {
    ObjectExpression({ properties: [first] }) {
      if (first?.type === 'SpreadElement') edits.appendLeft(first.start, '...null,')
    },
  })
  return edits
}
