import { gunzipSync, gzipSync } from 'node:zlib'

/** The limit in bytes, against a gzip bomb in a notebook. */
const largestUnpacked = 400_000_000
const operatingSystemByte = 9

/** Gzip and Base64, which gives one line for a notebook's code. */
export function pack(text: string): string {
  // The gzip header names the operating system, and 0xff is "unknown".
  return gzipSync(text)
    .fill(0xff, operatingSystemByte, operatingSystemByte + 1)
    .toString('base64')
}

export function unpack(packed: string): string {
  return gunzipSync(Buffer.from(packed, 'base64'), { maxOutputLength: largestUnpacked }).toString()
}
