// Variables as data that Node and browsers can both read, which `v8.serialize` does not give.

/** `json` is a `Table`. Binary data stays out of it, so that it is never converted. */
export interface Packed {
  json: string
  buffers: ArrayBuffer[]
}

export interface Table {
  variables: Record<string, Slot>
  /** Each object once, however often it is referred to. */
  objects: Entry[]
}

/** A value that JSON has, an object by its index, `undefined`, or a number that JSON lacks. */
export type Slot = string | number | boolean | null | [index: number] | [] | ['number' | 'bigint', string]

export interface Entry {
  /** Its constructor's name, or one of `null` (no prototype), `numbers` (a long array of them) and `external`. */
  type?: string
  /** What the constructor needs. */
  data?: unknown
  /** An array's elements, a set's members, or a map's keys and values in turn. */
  items?: Slot[]
  properties?: Record<string, Slot>
  nonEnumerable?: string[]
  readOnly?: string[]
  /** Of a subclass. */
  prototype?: Slot
  lock?: 'freeze' | 'seal' | 'preventExtensions'
}

/** The most that one cell's variables, or one lesson's exports, may take. */
export const mostPackedMegabytes = 500

export function sizeOf({ json, buffers }: Packed): number {
  return buffers.reduce((sum, { byteLength }) => sum + byteLength, json.length)
}

/** For a script that a browser or an export loads. The buffers are in Base64. */
export type PackedText = [json: string, ...buffers: string[]]

export function toText({ json, buffers }: Packed): PackedText {
  return [json, ...buffers.map((buffer) => Buffer.from(buffer).toString('base64'))]
}

export function fromText([json, ...buffers]: PackedText): Packed {
  return { json, buffers: buffers.map(fromBase64) }
}

export function fromBase64(text: string): ArrayBuffer {
  const binary = atob(text)
  const bytes = new Uint8Array(binary.length)
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index)
  return bytes.buffer
}
