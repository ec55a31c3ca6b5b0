import { createRequire } from 'node:module'
import { format } from 'node:util'
import { runInThisContext } from 'node:vm'
import { transformSync } from 'esbuild'
import { Execution } from '../../build/executor/execution.ts'
import { runCells } from '../../build/executor/run-cells.ts'

const require = createRequire(import.meta.url)

function lower(code) {
  try {
    return transformSync(code, { loader: 'ts', target: 'es2023', sourcemap: true })
  } catch (thrown) {
    return { message: thrown.errors[0].text, line: 1, column: 1 }
  }
}

/** Runs cells here, with no isolation, to test the compiler and the kit. A string is a cell's code. */
export async function run(...cells) {
  const execution = new Execution({
    variation: 0,
    format,
    modules: { import: async (name) => ({ ...require(name), default: require(name) }) },
    abort(error) {
      throw new Error(error.message)
    },
  })
  const sources = cells.map((code) => (typeof code === 'string' ? { code } : code))
  const { recording, diagnostics } = await runCells(execution, sources, { lower, evaluate: runInThisContext })
  return {
    outputs: recording.cells.map(({ outputs }) => outputs.map(({ text }) => text?.trimEnd()).join('|')),
    values: Object.fromEntries(recording.cells.flatMap(({ values }) => values.map(({ key, text }) => [key, text]))),
    error: diagnostics[0]?.message,
    remedy: diagnostics[0]?.remedy,
  }
}
