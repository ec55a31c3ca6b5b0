import * as ts from 'typescript/ast'
import type { Program } from 'typescript/async'
import type { Diagnostic } from 'typescript/proto'

const untypedModule = 7016
const typeArgumentsOnAny = 2347
const implicitAnyParameter = new Set([7006, 7019, 7031])

/** Whether the compiler reports an error only because something has no types: a package, a JavaScript file or read data. */
export async function isFalseAlarm({ code, fileName, pos }: Diagnostic, program: Program): Promise<boolean> {
  if (code === untypedModule || code === typeArgumentsOnAny) return true
  const file = fileName && implicitAnyParameter.has(code) ? await program.getSourceFile(fileName) : undefined
  const owner = file && ts.findAncestor(ts.getTokenAtPosition(file, pos), ts.isFunctionLike)
  return owner !== undefined && isArgument(owner)
}

/** A callback's parameters get their types from what it is handed to, if that has any. */
function isArgument({ parent }: ts.Node): boolean {
  const isPart =
    ts.isPropertyAssignment(parent) || ts.isObjectLiteralExpression(parent) || ts.isArrayLiteralExpression(parent)
  return isPart ? isArgument(parent) : ts.isCallOrNewExpression(parent)
}
