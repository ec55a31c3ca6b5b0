import type { RootContent } from 'mdast'
import { joinLesson } from '../../join/join.ts'
import type { Macros } from '../../lesson/defaults.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { nodesOf } from '../../lesson/nodes.ts'
import { parseLesson } from '../../lesson/parse.ts'
import { builtInDefaults } from '../../lesson/settings.ts'
import { renderArticle } from '../../render/render-article.ts'
import type { Code } from '../../shared/codes.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'

export interface CheckedLesson {
  lesson: Lesson
  /** All nodes of its title and its body, in order. */
  nodes: RootContent[]
  errors: Diagnostic[]
  anchors: string[]
}

/** No cell has run, so these errors mean nothing yet. */
const needResults: Code[] = ['unknown-key', 'unknown-figure', 'unknown-input', 'broken-figure-anchor']

/** What a build would find in a lesson's text, as far as that is known without running a cell. */
export async function checkLesson(file: string, text: string, macros?: Macros): Promise<CheckedLesson> {
  const { lesson, diagnostics } = await parseLesson(file, text, { defaults: { ...builtInDefaults, macros } })
  const nodes = [lesson.title, lesson.tree].flatMap(nodesOf)
  // Nobody sees this page, so highlighting would be wasted.
  for (const node of nodes) if (node.type === 'code') node.lang = null
  const rendered = await renderArticle(await joinLesson(lesson, { cells: [] }))
  const errors = [...diagnostics, ...rendered.diagnostics].filter(
    ({ severity, code }) => severity === 'error' && !needResults.includes(code),
  )
  return { lesson, nodes, errors, anchors: rendered.summary.anchors }
}
