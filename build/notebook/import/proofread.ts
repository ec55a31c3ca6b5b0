import type { RootContent } from 'mdast'
import type { Lesson } from '../../lesson/lesson.ts'
import { walk } from '../../lesson/nodes.ts'
import { parseLesson } from '../../lesson/parse.ts'
import { builtInDefaults } from '../../lesson/settings.ts'
import { renderArticle } from '../../render/render.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'

export interface Proof {
  lesson: Lesson
  /** All of its title's and its body's, in order. */
  nodes: RootContent[]
  errors: Diagnostic[]
  anchors: string[]
}

/** No cell has run, so these say nothing. */
const needsResults = /^No cell (?:records|draws)/

/** What a build would find in a lesson's text, as far as that is known without running a cell. */
export async function proofread(file: string, text: string): Promise<Proof> {
  const { lesson, diagnostics } = await parseLesson(file, text, { defaults: builtInDefaults })
  const nodes: RootContent[] = []
  for (const top of [lesson.title, lesson.tree]) walk(top, (node) => nodes.push(node))
  // Nobody sees this page, so highlighting would be wasted.
  for (const node of nodes) if (node.type === 'code') node.lang = null
  const rendered = await renderArticle(lesson, { cells: [] })
  const errors = [...diagnostics, ...rendered.diagnostics].filter(
    ({ severity, message }) => severity === 'error' && !needsResults.test(message),
  )
  return { lesson, nodes, errors, anchors: rendered.summary.anchors }
}
