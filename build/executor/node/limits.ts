import type { Explanation } from '../program.ts'
import { type Job, OUT_OF_MEMORY } from './protocol.ts'

/** A runner ends an overdue cell itself, to say where it was. The command does so this much later, if native code blocks that. */
export const secondsOfGrace = 3

export function tookTooLong({ timeout }: Job): Explanation {
  return {
    code: 'timeout',
    message: `This cell ran past its time limit of ${timeout} s.`,
    remedy: `Look for a loop or a wait that never ends. If it needs longer, set \`timeout: ${timeout * 5}\` in the front matter.`,
  }
}

/** Why a runner ended in the middle of a lesson. V8 reports a full heap only by its last words on stderr. */
export function endedEarly({ memory }: Job, cause: string, stderr: string): Explanation {
  if (stderr.includes(OUT_OF_MEMORY) || /invalid (?:size|array length|table size)/i.test(stderr)) {
    return {
      code: 'out-of-memory',
      message: `This cell took the lesson past its memory limit of ${memory} MB.`,
      remedy: `Look for data that grows without end. If it needs more, set \`memory: ${memory * 2}\` in the front matter.`,
    }
  }
  return {
    code: 'runner-ended',
    message: `The lesson's process ended during this cell (${cause}).${stderr ? `\n${stderr.trim().slice(0, 500)}` : ''}`,
    remedy:
      'Look for a signal that the cell sends or a native add-on that crashes, or free some memory on this machine.',
  }
}
