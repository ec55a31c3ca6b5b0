/** A comment at the end of a line that holds only `<1>`, in the comment syntax of any common language. */
export const noteMarker = /(?:\/\/|#|--|%|;|\/\*|<!--)[ \t]*<(\d{1,3})>[ \t]*(?:\*\/[ \t]*|-->[ \t]*)?$/

export function noteNumbers(code: string): number[] {
  if (!/<\d/.test(code)) return []
  return code.split('\n').flatMap((line) => noteMarker.exec(line)?.slice(1).map(Number) ?? [])
}
