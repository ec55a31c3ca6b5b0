import type { Root, RootContent } from 'mdast'
import { walkContainers } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'
import { findNumberLine, numberLineOf, typedAmount } from './number-line.ts'
import { adoptSolutions } from './solutions.ts'

/** Gives exercises their solutions, and quizzes the numbers that they ask for. */
export function readHomework(tree: Root, lang: string, reporter: Reporter): void {
  walkContainers(tree, (parent) => {
    adoptSolutions(parent)
    for (const node of parent.children) {
      if (node.type !== 'containerDirective' || node.name !== 'quiz') continue
      findNumberLine(node, reporter)
      for (const child of node.children) lintNumberLine(child, lang, reporter)
    }
  })
}

function lintNumberLine(node: RootContent, lang: string, reporter: Reporter): void {
  const { answer, tolerance } = numberLineOf(node) ?? {}
  for (const typed of [answer, tolerance].filter((each) => typeof each === 'string')) {
    const remedy = "Write it without group marks, and with the decimal mark of the lesson's language."
    if (!typedAmount(typed, lang))
      addError(reporter, 'quiz', node, `It is not clear which number \`${typed}\` is.`, remedy)
  }
  if (typeof tolerance === 'string' && /^[-−]/.test(tolerance))
    addError(reporter, 'quiz', node, 'This tolerance is negative.', 'Remove its minus sign.')
}
