// The setting `solutions`, as a lesson gets it from the folders around it and from the config.
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { decodeText } from '../../executor/kit/text.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import { digest } from '../../shared/digest.ts'
import { statOf } from '../../shared/paths.ts'
import type { Project } from '../project.ts'
import { isIndex } from '../sources/draft-folders.ts'

/** An `index.md` that may have the setting, or a near miss for it. */
interface Index {
  file: string
  /** Its front matter. Unset if it cannot be read. */
  matter?: string
}

const known = new WeakMap<Project, Index[]>()
const frontMatter = /\s*(?:---[\s\S]*?(?:\n(?:---|\.\.\.)[ \t]*(?:\n|$)|$)|\+\+\+[\s\S]*?(?:\n\+\+\+[ \t]*(?:\n|$)|$))/y

/** The nearest first. */
function indexesAbove(project: Project, file: string): Index[] {
  const indexes = known.get(project) ?? project.files.filter(isIndex).flatMap((each) => readIndex(project, each))
  if (!known.has(project))
    known.set(
      project,
      indexes.sort((a, b) => b.file.length - a.file.length),
    )
  const isAbove = (index: string): boolean => file.normalize().startsWith(`${path.posix.dirname(index).normalize()}/`)
  return indexes.filter((index) => index.file !== file && isAbove(index.file))
}

function readIndex({ root }: Project, file: string): Index[] {
  try {
    const target = path.join(root, file)
    if (!statOf(target)?.isFile()) return [{ file }]
    frontMatter.lastIndex = 0
    const [matter = ''] = frontMatter.exec(decodeText(readFileSync(target), file).replace(/\r\n?/g, '\n')) ?? []
    return /sol|answer/i.test(matter) ? [{ file, matter }] : []
  } catch {
    return [{ file }]
  }
}

/** It changes whenever `inheritedSolutions` may, and needs no parser. */
export function solutionsKey(project: Project, file: string): string {
  const indexes = indexesAbove(project, file)
  return `${project.config.solutions} ${indexes.length > 0 ? digest(JSON.stringify(indexes)) : ''}`
}

/** An index with a fault withholds them, since a shard or an export does not stop at that fault. */
export async function inheritedSolutions(project: Project, file: string): Promise<boolean | undefined> {
  for (const index of indexesAbove(project, file)) {
    if (index.matter === undefined) return false
    const { readFrontMatter } = await import('../../lesson/front-matter.ts')
    const reporter = { file: index.file, source: index.matter, diagnostics: [] }
    const { solutions } = (await readFrontMatter(reporter)).settings
    if (solutions !== undefined) return solutions
    if (hasErrors(reporter.diagnostics)) return false
  }
  return project.config.solutions
}
