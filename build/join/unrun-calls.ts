import type { Code } from 'mdast'
import { fenceInfo } from '../lesson/fence-info.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { namedCalls } from '../lesson/named-calls.ts'
import { walk } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import type { Note } from '../shared/diagnostic.ts'

/** The keys that the lesson's code seems to record, each with the reason why that call would not have run. */
export function unrunCalls(lesson: Lesson): Map<string, { notes: Note[]; remedy: string }> {
  const unrun = new Map<string, { notes: Note[]; remedy: string }>()
  walk(lesson.tree, (node) => {
    const fence = node.type === 'cell' ? lesson.cells[node.index] : node.type === 'code' && node
    if (!fence) return
    const [reason, remedy] = 'code' in fence ? whyNotInCell(fence) : whyNotInCode(fence)
    const code = 'code' in fence ? fence.code : fence.value
    for (const { callee, name } of namedCalls(code)) {
      if (!name || callee === 'figure') continue
      const note = { message: `Its \`${callee}\` is in this fence, ${reason}.`, place: placeOf(lesson, node) }
      unrun.set(name, { notes: [note], remedy })
    }
  })
  return unrun
}

function whyNotInCell({ exercise, options }: Cell): [reason: string, remedy: string] {
  if (exercise) return ['which belongs to an exercise', 'Move the call to a cell outside the exercise.']
  return options.eval
    ? ['but the call was never reached', 'Make sure that the call runs, and is awaited, before the last cell ends.']
    : ['which does not run because of `eval: false`', 'Remove `//| eval: false`, or move the call to another cell.']
}

function whyNotInCode(node: Code): [reason: string, remedy: string] {
  const verdict = node.data?.verdict
  if (verdict) return [`which does not run because it is marked \`${verdict}\``, 'Move the call to a plain `ts` fence.']
  const { language } = fenceInfo(node)
  const reason = language ? `its language is \`${language}\`` : 'it has no language'
  return [`which does not run because ${reason}`, 'Only `ts` fences run. Open this one with ```ts.']
}
