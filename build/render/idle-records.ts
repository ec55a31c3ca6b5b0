import { fenceInfo } from '../lesson/fence-info.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { walk } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import type { Note } from '../shared/diagnostic.ts'

/** The keys that the lesson's code seems to record, each with the reason why that call would not have run. */
export function idleRecords(lesson: Lesson): Map<string, Note & { remedy: string }> {
  const idle = new Map<string, Note & { remedy: string }>()
  walk(lesson.tree, (node) => {
    const note = (code: string, reason: string, remedy: string): void => {
      for (const [, key = ''] of code.matchAll(/\brecord\(\s*['"`]([^'"`\n]+)['"`]/g)) {
        idle.set(key.normalize(), {
          message: `Its \`record\` is in this fence, ${reason}.`,
          place: placeOf(lesson, node),
          remedy,
        })
      }
    }
    const cell = node.type === 'cell' ? lesson.cells[node.index] : undefined
    if (cell?.exercise)
      note(cell.code, 'which belongs to an exercise', 'Record the value in a cell outside the exercise.')
    else if (cell?.options.eval)
      note(
        cell.code,
        'but the call was never reached',
        'Make sure that the call runs, and is awaited, before the last cell ends.',
      )
    else if (cell)
      note(
        cell.code,
        'which does not run because of `eval: false`',
        'Remove `//| eval: false`, or record the value in another cell.',
      )
    else if (node.type === 'code' && node.data?.verdict) {
      note(
        node.value,
        `which does not run because it is marked \`${node.data.verdict}\``,
        'Record the value in a plain `ts` fence.',
      )
    } else if (node.type === 'code') {
      const { language } = fenceInfo(node)
      const reason = language ? `its language is \`${language}\`` : 'it has no language'
      note(node.value, `which does not run because ${reason}`, 'Only `ts` fences run. Open this one with ```ts.')
    }
  })
  return idle
}
