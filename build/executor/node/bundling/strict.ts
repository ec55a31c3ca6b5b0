import { type AnyNode, parse } from 'acorn'
import { simple } from 'acorn-walk'
import MagicString from 'magic-string'

/**
 * A bundle with CommonJS in it cannot be strict as a whole, since that code may rely on sloppy mode. So this makes each
 * part of its ES modules strict, and the files in `alsoStrict`. esbuild wraps a module's statements in a call, and hoists
 * its functions to the top level. Every line stays where it is, so the source map still holds.
 */
export function withStrictModules(code: string, alsoStrict: string[]): string {
  const edits = new MagicString(code)
  const tree = parse(code, { ecmaVersion: 'latest' })
  const assigned = new Set<string>()
  simple(tree, { AssignmentExpression: ({ left }) => left.type === 'Identifier' && assigned.add(left.name) })
  for (const statement of tree.body) {
    if (statement.type === 'FunctionDeclaration') {
      const { id, start, end } = statement
      // Inside a named function expression, the name could not be given another value.
      if (assigned.has(id.name)) edits.remove(id.start, id.end)
      edits.appendRight(start, `var ${id.name};(()=>{"use strict";${id.name}=`).appendLeft(end, '})();')
    } else if (statement.type === 'VariableDeclaration') {
      for (const { init } of statement.declarations) {
        if (init && isStrictWrapper(init, alsoStrict))
          edits.appendRight(init.start, '(()=>{"use strict";return ').appendLeft(init.end, '})()')
      }
    }
  }
  return edits.toString()
}

/** A wrapper is `__esm({ "file"() {…} })`, or the same with `__commonJS`. */
function isStrictWrapper(node: AnyNode, alsoStrict: string[]): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier') return false
  const [files] = node.arguments
  const [file] = files?.type === 'ObjectExpression' ? files.properties : []
  if (file?.type !== 'Property' || file.key.type !== 'Literal') return false
  return node.callee.name.startsWith('__esm') || alsoStrict.includes(String(file.key.value))
}
