/** Removes escape sequences and CI workflow commands from an author's text. */
export function printable(text: string): string {
  return text
    .replaceAll('\t', '  ')
    .replace(/\p{Cc}/gu, '\ufffd')
    .replaceAll('##[', '##\u200b[')
}
