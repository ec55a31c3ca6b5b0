import path from 'node:path'
import type { Project } from '../pipeline/project.ts'
import { digest } from '../shared/digest.ts'
import { statOf } from '../shared/paths.ts'

const ofNothing = digest('')
/** After this long, an empty file is taken to be meant. */
const mostMilliseconds = 1000

/** Many editors empty a file and then write it. Building what is there in between would cancel a run and drop its results. */
export function hasHalfSavedLesson({ root, files, fingerprints }: Project): boolean {
  const isFresh = (file: string): boolean =>
    Math.abs(Date.now() - (statOf(path.join(root, file))?.ctimeMs ?? 0)) < mostMilliseconds
  return files.some((file) => fingerprints.of('content', file) === ofNothing && isFresh(file))
}
