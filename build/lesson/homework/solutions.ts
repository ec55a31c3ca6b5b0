import type { Parent, RootContent } from 'mdast'
import type { Cell, Lesson } from '../lesson.ts'
import type { Block } from '../nodes.ts'

export function isSolution(node: RootContent): node is Block & { name: 'solution' } {
  return node.type === 'containerDirective' && node.name === 'solution'
}

/** Whether `solutions: false` withholds it. */
export function isWithheld(node: RootContent, cells: Cell[]): boolean {
  return isSolution(node) || (node.type === 'cell' && cells[node.index]?.exercise?.role === 'solution')
}

/** A lesson as its author wrote it. Only for proving it and for `dev`, since it has the solutions that are withheld. */
export function asWritten(lesson: Lesson): Lesson {
  return lesson.withSolutions ?? lesson
}

/** Moves each solution that directly follows an exercise, as in Quarto, into it. The exercise keeps its position. */
export function adoptSolutions(parent: Parent): void {
  if (!parent.children.some(isSolution)) return
  const kept: RootContent[] = []
  for (const node of parent.children) {
    const last = kept.at(-1)
    if (isSolution(node) && last?.type === 'containerDirective' && last.name === 'exercise')
      (last as Parent).children.push(node)
    else kept.push(node)
  }
  parent.children = kept
}
