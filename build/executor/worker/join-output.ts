import type { Output } from '../recording.ts'

/** Adds a copy of `output` to `outputs`, in which printed text runs on. */
export function joinOutput(outputs: Output[], output: Output): void {
  const last = outputs.at(-1)
  if (last?.kind === 'text' && output.kind === 'text') last.text += output.text
  else outputs.push({ ...output })
}
