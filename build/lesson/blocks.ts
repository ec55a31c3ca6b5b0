// The kinds of `:::` block, and the parts of those that have some.
import type { List, RootContent } from 'mdast'
import { asideKinds, theoremKinds } from './labels.ts'

/** These hold cells and cover answers, so no plugin can claim them. */
export const practiceNames = ['exercise', 'hint', 'solution', 'quiz', 'predict']
export const calloutNames = ['note', 'tip', 'important', 'warning', 'caution', 'details']
export const blockNames = [...calloutNames, ...theoremKinds, ...asideKinds, ...practiceNames]

/** An exercise with code has one cell of each. */
export const roles = ['starter', 'solution', 'check'] as const

/** A quiz's choices are its first list with checkboxes. */
export function isChoices(node: RootContent): node is List {
  return node.type === 'list' && node.children.some((item) => typeof item.checked === 'boolean')
}
