/** An author's text may not steer the terminal, or a CI system that reads it. */
export function printable(text: string): string {
  return text
    .replaceAll('\t', '  ')
    .replace(/\p{Cc}/gu, '\ufffd')
    .replaceAll('##[', '##\u200b[')
}
