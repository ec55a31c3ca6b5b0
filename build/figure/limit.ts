import { UserError } from '../shared/user-error.ts'

export const maxBytes: number = 5 * 1024 * 1024

export function tooLarge(): UserError {
  return new UserError(
    'This figure is larger than the limit of 5 MB.',
    'Draw fewer shapes: take a sample of the data, or summarise it with `Plot.bin`, `Plot.hexbin` or `Plot.density`.',
  )
}

export function checkSize(svg: string): void {
  // One UTF-16 unit takes three bytes at most, so most figures need no encoding to be measured.
  if (svg.length * 3 > maxBytes && new TextEncoder().encode(svg).length > maxBytes) throw tooLarge()
}
