// The space keeps a division's slash from starting a line comment.
const [open, close] = [' /*showwork<*/', '/*>showwork*/']

/** Inserted code that a lesson must not see in a function's source. */
export const marked = (code: string): string => open + code + close

/** Takes marked code out of a source that the engine quotes. */
export function withoutEdits(text: string): string {
  const [first = '', ...others] = text.split(open)
  return first + others.map((piece) => piece.split(close)[1] ?? '').join('')
}
