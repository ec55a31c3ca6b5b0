import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { TypeErrors } from './check-types.ts'

/** Running finds most syntax errors and unknown names too, and one message for each is enough. */
export function notYetReported({ syntax, types }: TypeErrors, reported: Diagnostic[]): Diagnostic[] {
  const errors = reported.filter(({ severity }) => severity === 'error')
  const lineOf = ({ place }: Diagnostic): string => `${place?.file}:${place?.line}`
  const [files, lines] = [new Set(errors.map(({ place }) => place?.file)), new Set(errors.map(lineOf))]
  return [...syntax.filter(({ place }) => !files.has(place?.file)), ...types.filter((each) => !lines.has(lineOf(each)))]
}
