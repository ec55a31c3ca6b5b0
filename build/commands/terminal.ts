import { counted } from '../shared/counted.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'

export function usesColour(stream: NodeJS.WriteStream): boolean {
  return !process.env.NO_COLOR && (Boolean(stream.isTTY) || Number(process.env.FORCE_COLOR) > 0)
}

/** GitHub reads annotations from either stream. They go to `annotated`, which must not be one that holds data. */
export async function printDiagnostics(
  diagnostics: Diagnostic[],
  annotated: NodeJS.WriteStream = process.stderr,
): Promise<void> {
  if (diagnostics.length === 0) return
  const { formatDiagnostics } = await import('../shared/format-diagnostics.ts')
  process.stderr.write(formatDiagnostics(diagnostics, process.cwd(), usesColour(process.stderr)))
  if (process.env.GITHUB_ACTIONS !== 'true') return
  const { annotations } = await import('../check/annotations.ts')
  annotated.write(annotations(diagnostics, process.cwd(), process.env.GITHUB_WORKSPACE))
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`
}

export function errorCount(diagnostics: Diagnostic[]): string {
  return counted(diagnostics.filter(({ severity }) => severity === 'error').length, 'error')
}
