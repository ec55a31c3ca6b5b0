import { UserError } from '../../shared/user-error.ts'

export interface TextOptions {
  /** The file's encoding, such as `'windows-1252'`, if it is not UTF-8. */
  encoding?: string
}

/** The text of a file, without its BOM. `options` are given where the author can name an encoding. */
export function decodeText(bytes: Uint8Array, name: string, options?: TextOptions): string {
  const encoding = options?.encoding ?? 'UTF-8'
  try {
    const decoder = new TextDecoder(encoding, { fatal: true })
    // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, which has no euro sign or curly quotes.
    const text = decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' })
    // UTF-16 is often valid in other encodings, with a NUL beside each letter.
    if (!text.includes('\0')) return text
  } catch (thrown) {
    if ((thrown as Error).name === 'RangeError')
      throw new UserError(`There is no encoding "${encoding}".`, "Give one such as 'windows-1252' or 'utf-16'.")
    if ((thrown as Error).name !== 'TypeError') throw thrown
  }
  throw new UserError(
    `${name} is not ${encoding} text. It may be in another encoding, such as UTF-16 or Windows-1252.`,
    options
      ? "Name its encoding, as in { encoding: 'windows-1252' } or { encoding: 'utf-16' }, or save it again as UTF-8."
      : 'Save it again as UTF-8.',
  )
}
