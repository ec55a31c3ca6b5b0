import { isWithheld } from '../../lesson/homework/solutions.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { nodesOf } from '../../lesson/nodes.ts'
import { addError } from '../../lesson/reporter.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'

interface Parsed {
  lesson: Lesson
  diagnostics: Diagnostic[]
}

/** The lesson that is published, which has the one that was written as `withSolutions`. */
export async function withoutSolutions(written: Parsed, parse: (text: string) => Promise<Parsed>): Promise<Parsed> {
  const { withheld } = written.lesson
  const published = withheld ? await parse(withheld.source) : written
  const { lesson } = published
  // Its exercises lack their solutions, and all its warnings are those of the other.
  const own = withheld
    ? published.diagnostics.filter(({ severity, code }) => severity === 'error' && code !== 'exercise')
    : []
  const reporter = { ...lesson, diagnostics: [...written.diagnostics, ...own] }
  for (const left of nodesOf(lesson.tree).filter((node) => isWithheld(node, lesson.cells))) {
    const message = 'This solution cannot be withheld, since a plugin has made it.'
    addError(reporter, 'solution', left, message, "Write it as a `:::solution` in the lesson's own file.")
  }
  if (withheld) lesson.withSolutions = written.lesson
  return { lesson, diagnostics: reporter.diagnostics }
}
