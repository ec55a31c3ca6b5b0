import type { Entry, Packed, Slot, Table } from '../../values/packed.ts'
import { unpack } from '../../values/unpack.ts'
import { pack } from './pack.ts'

type View = [buffer: [index: number], offset: number, bytes: number]

/** The size of the largest element of a typed array. */
const alignment = 8

/**
 * Packs variables without what they only drag along: the bytes of a buffer that no view shows, and errors' stack traces.
 * Those may be private, as with `raw.subarray(0, 10)` or Node's pool of small buffers, and differ from run to run.
 */
export function packIsolated(
  variables: Record<string, unknown>,
  visit?: (object: object) => void,
): ReturnType<typeof pack> {
  let dragsAlong = false
  const { packed, refused } = pack(variables, {
    toExternal(object) {
      dragsAlong ||=
        object instanceof Error || (ArrayBuffer.isView(object) && object.byteLength < object.buffer.byteLength)
      visit?.(object)
    },
  })
  return { packed: dragsAlong ? isolated(packed) : packed, refused }
}

/** Just these `names` of the variables in `packs`, which it uses up. */
export function pick(packs: Packed[], names: string[]): Packed {
  const values = new Map(packs.flatMap((packed) => Object.entries(unpack(packed))))
  return packIsolated(Object.fromEntries(names.map((name) => [name, values.get(name)]))).packed
}

function isolated({ json, buffers }: Packed): Packed {
  const table: Table = JSON.parse(json)
  const viewsOf = new Map<number, View[]>()
  for (const { type = '', data, properties } of table.objects) {
    if (type.endsWith('Error')) delete properties?.stack
    if (!/^(?:\w+Array|DataView|Buffer)$/.test(type)) continue
    const [[index]] = data as View
    viewsOf.set(index, viewsOf.get(index) ?? [])
    viewsOf.get(index)?.push(data as View)
  }
  // A buffer that is a value in its own right is kept whole.
  for (const { items = [], properties = {} } of [{ properties: table.variables } as Entry, ...table.objects]) {
    for (const slot of [...items, ...Object.values<Slot>(properties)])
      if (Array.isArray(slot)) viewsOf.delete(slot[0] as number)
  }
  for (const [index, views] of viewsOf) {
    const position = table.objects[index]?.data as number
    buffers[position] = compacted(buffers[position] as ArrayBuffer, views)
  }
  return { json: JSON.stringify(table), buffers }
}

/** Closes the gaps between views, and moves their offsets to suit. Views that overlap still do. */
function compacted(buffer: ArrayBuffer, views: View[]): ArrayBuffer {
  if (views.some(([, , bytes]) => bytes === buffer.byteLength)) return buffer
  const copies: { from: number; to: number; at: number }[] = []
  let [end, removed] = [0, 0]
  for (const view of views.toSorted((a, b) => a[1] - b[1])) {
    const [, offset, bytes] = view
    if (offset > end) removed += Math.floor((offset - end) / alignment) * alignment
    const from = Math.max(offset, end)
    end = Math.max(end, offset + bytes)
    copies.push({ from, to: end, at: from - removed })
    view[1] -= removed
  }
  const kept = new Uint8Array(end - removed)
  for (const { from, to, at } of copies) kept.set(new Uint8Array(buffer, from, to - from), at)
  return kept.buffer
}
