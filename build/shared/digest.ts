import { hash } from 'node:crypto'

export function digest(data: string | Uint8Array): string {
  return hash('sha1', data, 'base64url')
}
