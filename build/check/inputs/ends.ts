import type { Control, Setting, Settings } from '../../executor/inputs.ts'
import type { Recording } from '../../executor/recording.ts'
import { plain } from '../../review/plain.ts'

export interface FoundInput {
  key: string
  control: Control
  /** The position in the recording of the cell that has it. */
  cell: number
}

/** One input away from its default, beside any settings without which the lesson does not have that input. */
export interface End {
  settings: Settings
  kind: Control['kind']
  cell: number
}

export function inputsOf({ cells }: Recording): FoundInput[] {
  return cells.flatMap(({ values }, cell) =>
    values.flatMap(({ key, control }) => (control ? { key, control, cell } : [])),
  )
}

/** The settings to try for an input that a run with `others` had. That run has tried its default. */
export function endsOf({ key, control, cell }: FoundInput, others: Settings = {}): End[] {
  const values = extremesOf(control).filter((value) => value !== control.initial)
  return values.map((value) => ({ settings: { ...others, [key]: value }, kind: control.kind, cell }))
}

function extremesOf(control: Control): Setting[] {
  if (control.kind === 'slider') return [control.min, control.max]
  if (control.kind === 'choice') return control.options
  return control.kind === 'switch' ? [!control.initial] : ['']
}

/** Such as `rate = 0.2`, safe to print. */
export function endName({ settings }: End): string {
  const parts = Object.entries(settings).map(([key, value]) => `${key} = ${plain(JSON.stringify(value), 60)}`)
  return parts.join(' and ')
}
