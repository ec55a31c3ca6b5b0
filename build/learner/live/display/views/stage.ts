import { all } from '../../../../theme/client/dom.ts'
import type { Steps } from '../backlog.ts'
import { slices } from './view.ts'

/** A browser styles and lays out about this many marks in a few milliseconds. */
const marksInStep = 250

/**
 * Attaches a large drawing unseen, a slice at a time, so that showing it takes no more than a paint. Until the class
 * `staged` is taken off, it has no place in the figure's layout.
 */
export function* stage(drawing: Element, figure: Element): Steps {
  if (drawing.getElementsByTagName('*').length < 4 * marksInStep) return
  const groups = all<Element>('g', drawing).filter((group) => !group.querySelector('g'))
  const marks = groups.flatMap((group) => [...group.childNodes].map((node) => ({ group, node })))
  let attached = 0
  const attach = (slice: typeof marks): void => {
    for (const { group, node } of slice) group.append(node)
    attached += slice.length
  }
  for (const group of groups) group.replaceChildren()
  drawing.classList.add('staged')
  figure.insertBefore(drawing, figure.querySelector(':scope > svg'))
  try {
    for (const slice of slices(marks, marksInStep)) {
      yield
      attach(slice)
      drawing.getBoundingClientRect()
    }
  } finally {
    if (attached < marks.length) drawing.remove()
  }
}
