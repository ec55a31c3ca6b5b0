// The form of the marks of `join/marks.ts`: digits between two of the characters that Unicode sets aside for a program's own use.

export const markOf = (hexadecimal: string): string => `\ufdd1${hexadecimal}\ufdd0`

export const markPattern = /\ufdd1([\da-f]*)\ufdd0/gi

/** For text from outside. What would pass for a mark becomes U+FFFD, as other text that cannot be shown does. */
export function withoutMarks(text: string): string {
  return text.replace(markPattern, '\ufffd')
}

/** A plugin that parses links' URLs may have percent-encoded their marks. */
export function withDecodedMarks(html: string): string {
  return html.replace(/<a [^<>]*>/g, (tag) => tag.replace(/%EF%B7%91[\da-f]*%EF%B7%90/gi, decodeURIComponent))
}
