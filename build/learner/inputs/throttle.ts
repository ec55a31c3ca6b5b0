export interface Throttled {
  /** Does the job now if it has not been done lately, and otherwise when the interval is over. */
  request(): void
  /** Does it now, if it is waiting. */
  flush(): void
}

export function throttled(job: () => void, milliseconds: number): Throttled {
  let isResting = false
  let isWaiting = false
  function flush(): void {
    if (!isWaiting) return
    isWaiting = false
    job()
  }
  function request(): void {
    isWaiting = true
    if (isResting) return
    isResting = true
    flush()
    setTimeout(() => {
      isResting = false
      if (isWaiting) request()
    }, milliseconds)
  }
  return { request, flush }
}
