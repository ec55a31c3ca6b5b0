import type { Kept, Loss } from './kept.ts'
import type { LaterUse, Plan } from './plan.ts'

/** A later cell uses something that skipping the cached cell would lose. */
export interface Conflict {
  use: LaterUse
  loss: Loss
}

/** The first conflict of each name. */
export function conflictsOf({ laterUses }: Plan, { lost }: Kept): Conflict[] {
  const found = new Map<string, Conflict>()
  for (const use of lost.length > 0 ? laterUses : []) {
    if (use.kind === 'statement' || found.has(use.name)) continue
    const [holder, member] = use.root
    const loss = lost.find((each) => each[0] === holder && (member === undefined || each[1] === member))?.[2]
    if (loss) found.set(use.name, { use, loss })
  }
  return [...found.values()]
}
