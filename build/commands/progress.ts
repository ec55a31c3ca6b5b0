import { optimisePatiently } from '../package/tiering.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import type { Listeners } from '../pipeline/scheduler/request.ts'
import { StatusLine, secondsSince } from './status-line.ts'

const firstMilliseconds = 700
const countsIntervalMilliseconds = 5000

/** Shows how far `work` is, and which of its cells are slow. */
export async function withProgress<Result>(
  quiet: boolean,
  work: (listeners: Required<Listeners>) => Promise<Result>,
): Promise<Result> {
  const start = performance.now()
  const log = (line: string): unknown => process.stderr.write(`${line}\n`)
  const status = new StatusLine(log)
  const running = new Map<string, CellEvent>()
  let counts = ''
  let countedAt = start
  let timer: NodeJS.Timeout | undefined

  function show(): void {
    const line = `${counts} lessons done, ${secondsSince(start)}`
    if (!status.isLive && performance.now() - countedAt >= countsIntervalMilliseconds) {
      log(line)
      countedAt = performance.now()
    }
    status.show([...running.values()], line)
    timer = setTimeout(show, 100).unref()
  }

  try {
    return await work({
      onProgress(done, total) {
        counts = `${done} of ${total}`
        if (!quiet) timer ??= setTimeout(show, firstMilliseconds).unref()
        // A V8 flag is for the whole process, so it is set by the command and never by `build()`.
        optimisePatiently(done > 0 && done < total)
      },
      onCell: (event) => running.set(event.lesson.file, event),
      onRunEnd: (file) => running.delete(file),
    })
  } finally {
    clearTimeout(timer)
    status.clear()
  }
}
