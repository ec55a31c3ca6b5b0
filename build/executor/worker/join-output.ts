import type { Output } from '../recording.ts'

/** Adds a copy of `output` to `outputs`, joining it to the last one if both are printed text. */
export function joinOutput(outputs: Output[], output: Output): void {
  const last = outputs.at(-1)
  if (last?.kind === 'text' && output.kind === 'text') last.text += output.text
  else outputs.push({ ...output })
}
