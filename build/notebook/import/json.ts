// A notebook's optional parts come in any shape, and one that is not understood counts as absent.
import { isObject } from '../../shared/options.ts'

export type Json = Record<string, unknown>

export function objectIn(value: unknown): Json {
  return isObject(value) ? (value as Json) : {}
}

export function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}

export function isText(value: unknown): boolean {
  return [value].flat().every((line) => typeof line === 'string')
}

/** nbformat keeps text whole, or as a list of lines. */
export function textIn(value: unknown): string {
  return isText(value) ? [value].flat().join('') : ''
}
