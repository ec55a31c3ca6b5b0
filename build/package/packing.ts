import { gunzipSync, gzipSync } from 'node:zlib'

/** Bytes that a notebook may unpack to. */
const largestUnpacked = 400_000_000
const operatingSystemByte = 9

/** Text as one line that can stand in a notebook's code. */
export function pack(text: string): string {
  // The header would differ between systems.
  return gzipSync(text)
    .fill(0xff, operatingSystemByte, operatingSystemByte + 1)
    .toString('base64')
}

export function unpack(packed: string): string {
  return gunzipSync(Buffer.from(packed, 'base64'), { maxOutputLength: largestUnpacked }).toString()
}
