import { type AnyNode, parse } from 'acorn'
import MagicString from 'magic-string'

/**
 * A bundle with CommonJS in it cannot be strict as a whole, since that code may rely on sloppy mode. So this makes each
 * part of its ES modules strict. esbuild wraps a module's statements in a call of `__esm`, and hoists its functions to
 * the top level. Every line stays where it is, so the source map still holds.
 */
export function withStrictModules(code: string): string {
  const edits = new MagicString(code)
  for (const statement of parse(code, { ecmaVersion: 'latest' }).body) {
    if (statement.type === 'FunctionDeclaration') {
      const { id, start, end } = statement
      edits.remove(id.start, id.end)
      edits.appendRight(start, `var ${id.name};(()=>{"use strict";${id.name}=`).appendLeft(end, '})();')
    } else if (statement.type === 'VariableDeclaration') {
      for (const { init } of statement.declarations) {
        if (init && isModuleWrapper(init))
          edits.appendRight(init.start, '(()=>{"use strict";return ').appendLeft(init.end, '})()')
      }
    }
  }
  return edits.toString()
}

function isModuleWrapper(node: AnyNode): boolean {
  return node.type === 'CallExpression' && node.callee.type === 'Identifier' && /^__esm\d*$/.test(node.callee.name)
}
