import type { Ids } from './ids.ts'
import type { Joined } from './joined.ts'

/** Finds where each input's control stands. */
export function placeInputs({ nodes, cells }: Pick<Joined, 'nodes' | 'cells'>, ids: Ids): Joined['inputs'] {
  const places = nodes.filter((node) => node.type === 'inputPlace')
  const inputs: Joined['inputs'] = new Map()
  for (const cell of cells) {
    for (const { control, ...value } of cell.result?.values ?? []) {
      if (!control) continue
      const place = places.find(({ key }) => key === value.key)
      inputs.set(value.key, { ...value, control, id: ids.claim(`input-${value.key}`), cell, place })
    }
  }
  return inputs
}
