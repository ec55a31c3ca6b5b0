export interface Progress {
  update(done: number, total: number): void
  stop(): void
}

/** Shows how far a long job is: on one changing line in a terminal, and now and then on a plain line elsewhere. */
export function startProgress(): Progress {
  const start = performance.now()
  let counts: [done: number, total: number] | undefined
  let timer: NodeJS.Timeout | undefined
  let isShown = false

  function show(): void {
    const { stderr } = process
    const line = `${counts?.join(' of ')} lessons done, ${Math.round((performance.now() - start) / 1000)} s`
    const isLive = stderr.isTTY && !process.env.CI
    if (isLive) stderr.write(`\r\x1b[K${line}`)
    else if (performance.now() - start > 3000) stderr.write(`${line}\n`)
    isShown = isLive
    timer = setTimeout(show, isLive ? 100 : 5000).unref()
  }

  return {
    update(done, total) {
      counts = [done, total]
      timer ??= setTimeout(show, 700).unref()
    },
    stop() {
      clearTimeout(timer)
      if (isShown) process.stderr.write('\r\x1b[K')
    },
  }
}
