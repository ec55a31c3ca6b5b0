import { optimisePatiently } from '../package/tiering.ts'

type OnProgress = (done: number, total: number) => void

/** Shows how far `work` is: on one changing line in a terminal, and now and then on a plain line elsewhere. */
export async function withProgress<Result>(
  quiet: boolean,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const start = performance.now()
  const { stderr } = process
  let counts = ''
  let timer: NodeJS.Timeout | undefined
  let isShown = false

  function show(): void {
    const line = `${counts} lessons done, ${Math.round((performance.now() - start) / 1000)} s`
    const isLive = stderr.isTTY && !process.env.CI
    if (isLive) stderr.write(`\r\x1b[K${line}`)
    else if (performance.now() - start > 3000) stderr.write(`${line}\n`)
    isShown = isLive
    timer = setTimeout(show, isLive ? 100 : 5000).unref()
  }

  try {
    return await work((done, total) => {
      counts = `${done} of ${total}`
      if (!quiet) timer ??= setTimeout(show, 700).unref()
      // A V8 flag is for the whole process, so it is set by the command and never by `build()`.
      optimisePatiently(done > 0 && done < total)
    })
  } finally {
    clearTimeout(timer)
    if (isShown) stderr.write('\r\x1b[K')
  }
}
