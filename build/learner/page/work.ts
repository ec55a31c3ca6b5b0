// A learner's saved work. docs/interactive.md describes the format, which every later release must open.
import { forget, recall, remember, workKey, workPrefix } from '../../theme/client/site.ts'

export interface Item {
  /** A cell's edited code. */
  code?: string
  /** The positions of a quiz's chosen answers. */
  chosen?: number[]
  submitted?: boolean
  /** A quiz that was answered rightly, or an exercise that passed its check. */
  solved?: boolean
  started?: boolean
  /** How many of an exercise's hints were opened. */
  hints?: number
  note?: string
  revealed?: boolean
  done?: boolean
}

export interface Work {
  get(item: string): Item
  /** Fields that are not named stay as they are, even those that this release does not know. */
  set(item: string, change: Item): void
}

/** What storage refused, which lasts as long as the page. */
const unsaved = new Map<string, string>()

export function workOn(lesson: string, onRefused?: () => void): Work {
  function get(item: string): Item {
    const key = workKey(lesson, item)
    try {
      return { ...JSON.parse(unsaved.get(key) ?? recall(key) ?? '{}') }
    } catch {
      return {}
    }
  }

  function set(item: string, change: Item): void {
    const key = workKey(lesson, item)
    const text = JSON.stringify({ ...get(item), ...change })
    remember(key, text)
    if (recall(key) === text) unsaved.delete(key)
    else {
      unsaved.set(key, text)
      onRefused?.()
    }
  }

  return { get, set }
}

/** Clears one lesson's work, or the whole site's, and starts the page afresh. */
export function clearWork(lesson?: string): void {
  forget(lesson === undefined ? workPrefix : workKey(lesson, ''))
  location.reload()
}
