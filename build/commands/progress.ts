import { optimisePatiently } from '../package/tiering.ts'
import { type RunningCell, runKey, StatusLine, secondsSince } from './status-line.ts'

const firstMilliseconds = 700
const countsIntervalMilliseconds = 5000

interface Progress {
  onProgress(done: number, total: number): void
  onCell(event: RunningCell): void
  onRunEnd(file: string, setting?: string): void
}

/** Shows how far `work` is, and which of its cells are slow. `units` are what it counts. */
export async function withProgress<Result>(
  quiet: boolean,
  work: (listeners: Progress) => Promise<Result>,
  units = 'lessons',
): Promise<Result> {
  const start = performance.now()
  const log = (line: string): unknown => process.stderr.write(`${line}\n`)
  const status = new StatusLine(log)
  const running = new Map<string, RunningCell>()
  let counts = ''
  let countedAt = start
  let timer: NodeJS.Timeout | undefined

  function show(): void {
    const line = `${counts} ${units} done, ${secondsSince(start)}`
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
      onCell: (event) => running.set(runKey(event.lesson.file, event.setting), event),
      onRunEnd: (file, setting) => running.delete(runKey(file, setting)),
    })
  } finally {
    clearTimeout(timer)
    status.clear()
  }
}
