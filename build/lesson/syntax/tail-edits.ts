import { EditMap } from 'micromark-util-edit-map'
import type { Event } from 'micromark-util-types'

const { consume } = EditMap.prototype

/**
 * micromark copies all the events of the document whenever it ends a list or a quote, so 8,000 short lists take
 * 20 seconds. This patches `EditMap` to copy only the events from the first edit onwards.
 */
export function editOnlyTheTail(): void {
  EditMap.prototype.consume = function (events: Event[]): undefined {
    const first = this.map.reduce((least, [index]) => Math.min(least, index), events.length)
    for (const edit of this.map) edit[0] -= first
    const tail = events.splice(first)
    consume.call(this, tail)
    for (const event of tail) events.push(event)
  }
}
