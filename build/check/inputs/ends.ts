import { type Control, canTake, type Setting } from '../../executor/inputs.ts'
import type { Recording } from '../../executor/recording.ts'
import { plain } from '../../review/plain.ts'

/** One input away from its default. */
export interface End {
  key: string
  value: Setting
  /** The position in the recording of the cell that has the input. */
  cell: number
}

/** The settings to try, in the lesson's order. The defaults have run already. */
export function endsOf({ cells }: Recording): End[] {
  return cells.flatMap(({ values }, cell) =>
    values.flatMap(({ key, control }) => {
      const others = control ? [...new Set(extremesOf(control))].filter((value) => value !== control.initial) : []
      return others.map((value) => ({ key, value, cell }))
    }),
  )
}

function extremesOf(control: Control): Setting[] {
  if (control.kind === 'choice') return control.options
  if (control.kind === 'switch') return [!control.initial]
  if (control.kind === 'text') return ['']
  // A slider of whole numbers stops short of a fractional maximum.
  const { min, max } = control
  return [min, canTake(control, max) ? max : Math.floor(max)]
}

/** Such as `rate = 0.2`, safe to print. */
export function endName({ key, value }: End): string {
  return `${key} = ${plain(JSON.stringify(value), 60)}`
}
