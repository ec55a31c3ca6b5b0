import { constructFromEvents, EVENT_ID, getScalarValue, parseEvents } from 'js-yaml'

export { YAMLException } from 'js-yaml'

/** Both count from 0. */
type Point = { line: number; column: number }

/** `locateKey` tells where the last key of a path starts. Lists add nothing to a path. */
export function parseYaml(source: string): { data: unknown; locateKey(path: string[]): Point | undefined } {
  const events = parseEvents(source, {})
  const lines = source.split('\n')
  const keys = new Map<string, Point>()
  let [line, lineStart] = [0, 0]
  /** The open collections, each with the path of its current child. A mapping's events are keys and values in turn. */
  const open: { path: string[]; childPath: string[]; next?: 'key' | 'value' }[] = []
  for (const event of events) {
    const parent = open.at(-1)
    if (parent?.next === 'key' && event.type === EVENT_ID.SCALAR) {
      while (lineStart + (lines[line] as string).length < event.valueStart) lineStart += `${lines[line++]}\n`.length
      parent.childPath = [...parent.path, getScalarValue(source, event)]
      keys.set(parent.childPath.join('\n'), { line, column: event.valueStart - lineStart })
    }
    if (parent?.next) parent.next = parent.next === 'key' ? 'value' : 'key'
    const path = parent?.childPath ?? []
    if (event.type === EVENT_ID.POP) open.pop()
    else if (event.type === EVENT_ID.MAPPING) open.push({ path, childPath: path, next: 'key' })
    else if (event.type === EVENT_ID.SEQUENCE) open.push({ path, childPath: path })
  }
  return { data: constructFromEvents(events, { source })[0], locateKey: (path) => keys.get(path.join('\n')) }
}
