// Why a cell cannot have `cache: true`.
import type { Conflict } from '../../../cached/conflicts.ts'
import { GLOBALS, type Root, VARIABLES } from '../../../cached/kept.ts'
import type { CellFrame, Explanation, RunDiagnostic } from '../../../program.ts'

const refusal = (message: string, remedy: string): Explanation => ({ code: 'cached-cell', message, remedy })

export function refusalAt(explanation: Explanation, ...frames: CellFrame[]): RunDiagnostic {
  return { severity: 'error', ...explanation, frames }
}

export const usesUntracedFiles = (reason: string): Explanation =>
  refusal(
    `This cell cannot be cached, since the lesson ${reason}, and nothing tells which files that reads.`,
    'Remove `cache: true`. Or do that work beforehand, save its result as a data file, and read the file here.',
  )

export const changesBuiltins: Explanation = refusal(
  'This cell cannot be cached, since it changes a built-in object, the environment or the working folder.',
  'Make that change in a cell above, which runs every time.',
)

export const changesPatch: Explanation = refusal(
  'This cell cannot be cached, since it changes the state of something that a cell above put on a built-in object, such as a `Math.random` of its own.',
  'Give that a variable of its own in this cell. For random numbers, `Math.random` is seeded already, and `rng` takes any seed.',
)

export const leavesWorkRunning: Explanation = refusal(
  'This cell cannot be cached, since it ends with work still running, such as a timer or a request.',
  'Await that work in this cell, or stop it.',
)

export const cannotCompare = (root: Root): Explanation =>
  refusal(
    `This cell cannot be cached, since ${nameOf(root)} holds something that cannot be read, such as a pending promise or a stream, and the cells above may give it other contents each time.`,
    `Turn ${nameOf(root)} into plain data above, with \`await\` if need be. Or make it in this cell.`,
  )

export const isTooLarge = ({ message, remedy }: { message: string; remedy: string }): Explanation =>
  refusal(`This cell cannot be cached. ${message}`, remedy)

export function sharesCode(specifier: string, changed: string): Explanation {
  return refusal(
    `\`${specifier}\` shares code with \`${changed}\`, whose state the cached cell above changes.`,
    `Import \`${specifier}\` above the cached cell, so that it can be seen whether that matters.`,
  )
}

export function conflict({ use, loss }: Conflict): Explanation {
  const name = nameOf(loss.root)
  const isDirect = use.root.join() === loss.root.join()
  const subject = isDirect ? `\`${use.name}\` is needed here` : `\`${use.name}\` is needed here and depends on ${name}`
  if (loss.kind === 'not-data') {
    const fact = `${loss.path === loss.root[1] ? (isDirect ? 'it' : name) : `\`${loss.path}\``} is ${loss.what}`
    return refusal(
      `${subject}, but the cached cell cannot store it, since ${fact}.`,
      `Take the data that later cells need out of ${name} in the cached cell, as numbers, text, arrays or plain objects. Or make ${name} in a cell that is not cached.`,
    )
  }
  const change = loss.kind === 'changed' ? 'changes' : 'may change'
  const message = `${subject}, but the cached cell ${change} ${isDirect ? 'it' : 'its state'}, and skipping that cell would lose the change.`
  const [holder] = loss.root
  if (holder === GLOBALS) return refusal(message, `Declare ${name} as a variable in the cached cell.`)
  if (holder !== VARIABLES)
    return refusal(message, 'Move this use into the cached cell, and keep its result in a variable there.')
  return refusal(
    message,
    `Declare ${name} in the cached cell, or have that cell work on a copy of its own. A call may change a function too, as it does D3's scales.`,
  )
}

function nameOf([holder, member]: Root): string {
  if (holder === VARIABLES || holder === GLOBALS) return `\`${member ?? 'globalThis'}\``
  return member === undefined || member === 'default' ? `\`${holder}\`` : `\`${member}\` from \`${holder}\``
}
