import { spawnSync } from 'node:child_process'
import { transformSync } from 'esbuild'
import { Project } from '../support/project.ts'
import { sourceOf } from './support.ts'

export const abroad = { TZ: 'Asia/Kathmandu', LC_ALL: 'de_DE.UTF-8' }

/** Deno's kernel strips types and hands each cell to V8's inspector in REPL mode. So does this. */
export function underNode(notebook) {
  const cells = notebook.cells
    .filter(({ cell_type }) => cell_type === 'code')
    .map((cell) => ({
      mayThrow: cell.metadata.tags.includes('raises-exception'),
      expression: transformSync(sourceOf(cell).replace(/(?<!\.)\bimport\(/g, 'importInCell('), { loader: 'ts' }).code,
    }))
  const runner = `
    import { writeSync } from 'node:fs'
    import { Session } from 'node:inspector/promises'
    import { format } from 'node:util'
    globalThis.importInCell = (name) => import(name)
    const session = new Session()
    session.connect()
    setInterval(() => {}, 1000)
    const outputs = []
    console.log = (...values) => outputs.push({ text: format(...values) })
    let cell = 0
    async function broadcast(type, { data, transient: { display_id: id } }) {
      const text = data['text/plain']
      if (type === 'display_data') outputs.push({ id, cell, text })
      else outputs.find((output) => output.id === id).text = text
    }
    globalThis.Deno = { jupyter: { broadcast } }
    for (const { expression, mayThrow } of ${JSON.stringify(cells)}) {
      const { exceptionDetails } = await session.post('Runtime.evaluate', { expression, replMode: true })
      if (exceptionDetails && !mayThrow) throw new Error(exceptionDetails.exception.description)
      cell++
    }
    for (const { id, cell, text } of outputs) writeSync(1, (id ? 'In ' + cell + ': ' : '') + text + '\\n')
    process.exit()`
  const { root } = new Project({ 'run.mjs': runner })
  return spawnSync(process.execPath, ['run.mjs'], { cwd: root, env: abroad, encoding: 'utf8' })
}
