import { digest } from '../../shared/digest.ts'
import type { Join, SiteFile } from '../../theme/site.ts'

// A checksum comment marks a page or figure as ours without `.showwork-files`, as when a tool has dropped the dot-files. It
// is a digest of the path and the content, so a copy or an edited file is not taken for ours.

function checksumComment(path: string, content: Uint8Array | string): string {
  const checksum = digest(path + digest(content)).slice(0, 8)
  return `<!--Showwork ${checksum.replaceAll('-', '_')}-->\n`
}

const checksumBytes = checksumComment('', '').length

/** For files of HTML or SVG. */
export function withChecksum(file: SiteFile): SiteFile {
  function content(join?: Join): Buffer {
    const bytes = Buffer.from(file.content(join))
    return Buffer.concat([bytes, Buffer.from(checksumComment(file.path, bytes))])
  }
  return { ...file, content }
}

export function hasChecksum(path: string, content: Buffer): boolean {
  return content.subarray(-checksumBytes).toString() === checksumComment(path, content.subarray(0, -checksumBytes))
}
