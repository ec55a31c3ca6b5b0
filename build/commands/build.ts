import { buildTelling } from '../pipeline/build.ts'
import { shard, text, wholeNumber } from './options.ts'
import { withProgress } from './progress.ts'
import { summarise } from './summary.ts'
import { printDiagnostics } from './terminal.ts'

export async function buildCommand(flags: Record<string, unknown>): Promise<number> {
  // What a config or plugin prints must not get into the JSON.
  if (flags.json) globalThis.console = new console.Console(process.stderr)
  const options = {
    out: text('--out', flags.out),
    cache: flags.cache !== false,
    jobs: wholeNumber('--jobs', flags.jobs),
    shard: shard(flags.shard),
  }
  const quiet = Boolean(flags.quiet || flags.json)
  const result = await withProgress(quiet, (listeners) => buildTelling(listeners, options))
  await printDiagnostics(result.diagnostics)
  if (flags.json) process.stdout.write(`${JSON.stringify(result)}\n`)
  else if (!quiet) (result.ok ? process.stdout : process.stderr).write(summarise(result))
  return result.ok ? 0 : 1
}
