/** By the offset of each `{` that is closed, the offset of its `}`. As in BibTeX, a backslash hides neither. */
export function matchBraces(text: string): Map<number, number> {
  const closers = new Map<number, number>()
  const open: number[] = []
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (brace === '{') open.push(index)
    else if (open.length > 0) closers.set(open.pop() as number, index)
  }
  return closers
}

/** Up to `count` arguments in braces that follow the offset `at`, and where they end. */
export function argumentsAt(
  text: string,
  at: number,
  count: number,
  closers: Map<number, number>,
): { values: string[]; end: number } {
  const values: string[] = []
  let end = at
  while (values.length < count) {
    const start = text[end] === ' ' ? end + 1 : end
    const closer = closers.get(start)
    if (closer === undefined) break
    values.push(text.slice(start + 1, closer))
    end = closer + 1
  }
  return { values, end }
}
