// A learner's saved work. docs/interactive.md describes the format, which every later release must open.
import type { Settings } from '../../executor/inputs.ts'
import { onStorageChange, readStored, unlessThrown, workKey, writeStored } from '../../theme/client/storage.ts'

export interface Item {
  /** A cell's edited code. */
  code?: string
  /** The code that the last Reset took away. */
  beforeReset?: string
  /** The positions of a quiz's chosen answers. */
  chosen?: number[]
  /** What was typed into a quiz that asks for a number, and the answer that it was judged against. */
  typed?: string
  against?: string
  submitted?: boolean
  /** A quiz that was answered rightly, or an exercise that passed its check or was ticked. */
  solved?: boolean
  started?: boolean
  /** How many of an exercise's hints were opened. */
  hints?: number
  note?: string
  revealed?: boolean
  done?: boolean
  /** By key, the inputs that are not at their defaults. */
  settings?: Settings
  seed?: number
}

/** localStorage holds the only copy of the work, and each tab shows what is there. */
export interface Work {
  get(item: string): Item
  /** Fields that are not named stay as they are, even those that this release does not know. */
  set(item: string, change: Item): void
  /**
   * Calls `show` now and after each change of the item. An item has one watcher, the latest.
   * `isOwn` tells that this tab has just made the change.
   */
  watch(item: string, show: (saved: Item, isOwn: boolean) => void): void
  isWatched(item: string): boolean
}

export function readItem(lesson: string, item: string): Item {
  return { ...unlessThrown(() => JSON.parse(readStored(workKey(lesson, item)) ?? '{}')) }
}

const differ = (one: unknown, other: unknown): boolean => JSON.stringify(one) !== JSON.stringify(other)

export function workOn(lesson: string, onWritten: () => void): Work {
  const get = (item: string): Item => readItem(lesson, item)
  const watched = new Map<string, { shown: Item; show(saved: Item, isOwn: boolean): void }>()

  function follow(item: string, isOwn: boolean): void {
    const watcher = watched.get(item)
    const saved = get(item)
    if (!watcher || !differ(saved, watcher.shown)) return
    watcher.shown = saved
    watcher.show(saved, isOwn)
  }

  onStorageChange(() => {
    for (const item of watched.keys()) follow(item, false)
  })
  return {
    get,
    set(item, change) {
      const saved = get(item)
      const shown = watched.get(item)?.shown ?? saved
      // If another tab has changed the same field, its value is shown and this change is dropped.
      const isUnseen = (Object.keys(change) as (keyof Item)[]).some(
        (field) => differ(saved[field], shown[field]) && differ(saved[field], change[field]),
      )
      if (!isUnseen) writeStored(workKey(lesson, item), JSON.stringify({ ...saved, ...change }))
      follow(item, !isUnseen)
      onWritten()
    },
    watch(item, show) {
      watched.set(item, { shown: get(item), show })
      show(get(item), false)
    },
    isWatched: (item) => watched.has(item),
  }
}
