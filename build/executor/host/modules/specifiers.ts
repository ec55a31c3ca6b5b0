import path from 'node:path'
import { projectPath } from '../inputs.ts'
import type { Job } from '../protocol.ts'

export const isPath = (specifier: string): boolean => specifier.startsWith('.') || path.isAbsolute(specifier)

/** What a file in `folder` imports, as the lesson itself would name it. */
export function fromLesson({ file }: Job, specifier: string, folder: string): string {
  const home = path.dirname(file)
  const isElsewhere = path.isAbsolute(specifier) || (folder !== home && isPath(specifier))
  return isElsewhere ? `./${projectPath(home, path.resolve(folder, specifier))}` : specifier
}
