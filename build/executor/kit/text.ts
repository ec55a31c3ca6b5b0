import { Mistake } from '../../diagnostic/mistake.ts'

/** The text of a UTF-8 file, without its byte order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
    // UTF-16 without a byte order mark is often valid UTF-8, with a NUL beside each letter.
    if (!text.includes('\0')) return text
  } catch (thrown) {
    if (!(thrown instanceof TypeError)) throw thrown
  }
  throw new Mistake(
    `${name} is not UTF-8 text. It may be in another encoding, such as UTF-16 or Windows-1252.`,
    `Save it again as UTF-8.${/\.(?:md|json)$/i.test(name) ? '' : ' In a spreadsheet, that format is called "CSV UTF-8".'}`,
  )
}
