// Remedies for a name that does not exist, or cannot be called.
import { nearest, nearMiss } from '../../shared/nearest.ts'
import type { Explanation } from '../program.ts'
import { kitNames } from './api.ts'

export const fixOrExpect = 'Fix the code or, if the cell is meant to throw, start it with `//| error: true`.'
export const useReader = '`await readCsv(path)`, `readJson` or `readText`'

const fromPython = new Map([
  ['print', 'console.log'],
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
  ['len', '.length'],
  ['str', 'String'],
  ['int', 'parseInt'],
  ['float', 'Number'],
  ['elif', 'else if'],
])

export function explainUncallable(called: string): Omit<Explanation, 'message'> {
  const [, owner, method = ''] = /^(.+)\.(\w+)$/.exec(called) ?? []
  const builtIn =
    owner === 'console' ? [console] : owner === 'Math' ? [Math] : [String.prototype, Array.prototype, Number.prototype]
  const methods = builtIn.flatMap(Object.getOwnPropertyNames).filter((name) => name !== 'length')
  if (methods.includes(method)) {
    const remedy = `\`${owner}\` is not the kind of value that has \`${method}\`. Check where it comes from.`
    return { code: 'wrong-kind', name: owner, remedy }
  }
  const near = method === 'append' ? 'push' : method.length > 2 && nearMiss(method, methods)
  if (!near) return { code: 'not-a-function', remedy: fixOrExpect }
  return { code: 'not-a-function', meant: `${owner}.${near}`, remedy: `Did you mean \`${owner}.${near}\`?` }
}

export function explainUndefined(name: string, names: string[]): Omit<Explanation, 'message'> {
  const foreign = (remedy: string) => ({ code: 'foreign-name' as const, remedy })
  if (name === 'require') return foreign("Cells are modules. Write `import name from 'package'`.")
  if (name === 'document' || name === 'window')
    return foreign('Cells run without a page. To show something, use `figure` or `table`.')
  if (name === 'Inputs') return foreign('For a slider or a choice, use `input`.')
  const ours = fromPython.get(name)
  if (ours) return { ...foreign(`Did you mean \`${ours}\`?`), meant: ours }

  const code = 'undefined-name'
  if (name === '__dirname' || name === '__filename')
    return { code, remedy: "Use a relative path: cells run in the lesson's folder." }
  if (kitNames.some((known) => known === name))
    return { code, remedy: `A helper file must import it: \`import { ${name} } from 'showwork'\`.` }
  if (name === 'FileAttachment') return { code, remedy: `Read a file beside the lesson with ${useReader}.` }
  if (name === 'display') return { code, remedy: 'To show something, use `console.log`, `figure` or `table`.' }
  // Any letter is one edit from any other.
  const known = [...names, ...kitNames, 'console', 'Math']
  const meant = name.length > 1 ? nearMiss(name, known) : nearest(name, known, 0)
  if (meant) return { code, meant, remedy: `Did you mean \`${meant}\`?` }
  return { code, remedy: `Declare or import \`${name}\` in this cell, or in an earlier one that runs.` }
}
