import type { Code } from 'mdast'
import { fenceInfo } from '../lesson/fence-info.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { walk } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import type { Note } from '../shared/diagnostic.ts'

export interface UnrunRecord extends Note {
  remedy: string
}

/** The keys that the lesson's code seems to record, each with the reason why that call would not have run. */
export function unrunRecords(lesson: Lesson): Map<string, UnrunRecord> {
  const unrun = new Map<string, UnrunRecord>()
  walk(lesson.tree, (node) => {
    const fence = node.type === 'cell' ? lesson.cells[node.index] : node.type === 'code' && node
    if (!fence) return
    const [reason, remedy] = 'code' in fence ? whyNotInCell(fence) : whyNotInCode(fence)
    const note = { message: `Its \`record\` is in this fence, ${reason}.`, place: placeOf(lesson, node), remedy }
    const code = 'code' in fence ? fence.code : fence.value
    for (const [, key = ''] of code.matchAll(/\brecord\(\s*['"`]([^'"`\n]+)['"`]/g)) unrun.set(key.normalize(), note)
  })
  return unrun
}

function whyNotInCell({ exercise, options }: Cell): [reason: string, remedy: string] {
  if (exercise) return ['which belongs to an exercise', 'Record the value in a cell outside the exercise.']
  return options.eval
    ? ['but the call was never reached', 'Make sure that the call runs, and is awaited, before the last cell ends.']
    : ['which does not run because of `eval: false`', 'Remove `//| eval: false`, or record the value in another cell.']
}

function whyNotInCode(node: Code): [reason: string, remedy: string] {
  const verdict = node.data?.verdict
  if (verdict)
    return [`which does not run because it is marked \`${verdict}\``, 'Record the value in a plain `ts` fence.']
  const { language } = fenceInfo(node)
  const reason = language ? `its language is \`${language}\`` : 'it has no language'
  return [`which does not run because ${reason}`, 'Only `ts` fences run. Open this one with ```ts.']
}
