import { constructFromEvents, EVENT_ID, FAILSAFE_SCHEMA, parseEvents, realMapTag, YAMLException } from 'js-yaml'
import { UserError } from '../shared/user-error.ts'
import { isSnapshot } from './mark.ts'
import { ownerOf, type Snapshot, type SnapshotFile, type SnapshotOutput } from './snapshot.ts'

/** One lesson's snapshot files, with `\n` line ends. */
export interface StoredSnapshot {
  yaml?: string
  /** By figure. */
  svgs: Map<string, string>
}

/** Groups files by lesson id, leaving out those that Showwork did not write. Paths are relative to `snapshots/`. */
export function groupByLesson(files: Iterable<SnapshotFile>): Map<string, StoredSnapshot> {
  const lessons = new Map<string, StoredSnapshot>()
  for (const { path, content } of files) {
    const owner = ownerOf(path.normalize())
    if (!owner || !isSnapshot(content)) continue
    const stored: StoredSnapshot = lessons.get(owner.id) ?? { svgs: new Map() }
    const text = content.replace(/^\ufeff/, '').replaceAll('\r\n', '\n')
    if (owner.figure === undefined) stored.yaml = text
    else stored.svgs.set(owner.figure, text)
    lessons.set(owner.id, stored)
  }
  return lessons
}

/** Sections and fields that it does not know are skipped, so that the layout can grow. No files are an empty snapshot. */
export function readSnapshot({ yaml = '', svgs }: StoredSnapshot = { svgs: new Map() }): Snapshot {
  const sections = mapOf(parse(yaml))
  const values = new Map([...mapOf(sections.get('values'))].map(([key, text]) => [textOf(key), textOf(text)]))
  const claims = listOf(sections.get('claims')).map(textOf)
  const outputs = listOf(sections.get('outputs')).flatMap((output) => outputOf(mapOf(output)))
  const figures: Snapshot['figures'] = new Map()
  for (const [name, entry] of mapOf(sections.get('figures'))) {
    const fields = mapOf(entry)
    figures.set(textOf(name), { caption: optional(fields, 'caption'), alt: optional(fields, 'alt') })
  }
  for (const [name, svg] of svgs) figures.set(name, { ...figures.get(name), svg })
  return { values, claims, outputs, figures }
}

/** Every scalar is a string, and every mapping a `Map`, which keeps its order and takes any key. */
const schema = FAILSAFE_SCHEMA.withTags(realMapTag)

function parse(source: string): unknown {
  if (/^<{7} /m.test(source)) throw damaged('it has a merge conflict')
  try {
    const events = parseEvents(source, {})
    if (events.some(({ type }) => type === EVENT_ID.ALIAS)) throw damaged('it has a YAML alias')
    // With `json`, the last of two equal keys wins.
    const [document, ...more] = constructFromEvents(events, { source, schema, json: true })
    if (more.length > 0) throw damaged('it has more than one YAML document')
    return document
  } catch (thrown) {
    throw thrown instanceof YAMLException ? damaged(`line ${(thrown.mark?.line ?? 0) + 1} is not valid YAML`) : thrown
  }
}

function outputOf(fields: Map<unknown, unknown>): SnapshotOutput[] {
  const cell = optional(fields, 'cell')
  if (fields.has('table')) {
    const [columns = [], ...rows] = listOf(fields.get('table')).map((row) => listOf(row).map(textOf))
    return [
      { kind: 'table', cell, name: optional(fields, 'name'), caption: optional(fields, 'caption'), columns, rows },
    ]
  }
  const kind = fields.has('error') ? 'error' : 'text'
  const text = fields.get(kind)
  if (text === undefined) return []
  return [{ kind, cell, text: Array.isArray(text) ? text.map(textOf).join('\n') : textOf(text) }]
}

function optional(fields: Map<unknown, unknown>, name: string): string | undefined {
  return fields.has(name) ? textOf(fields.get(name)) : undefined
}

function textOf(node: unknown): string {
  if (typeof node === 'string') return node
  throw damaged('it has something else where text belongs')
}

function listOf(node: unknown): unknown[] {
  if (!node || Array.isArray(node)) return (node || []) as unknown[]
  throw damaged('it has something else where a list belongs')
}

function mapOf(node: unknown): Map<unknown, unknown> {
  if (!node || node instanceof Map) return (node || new Map()) as Map<unknown, unknown>
  throw damaged('it has something else where names belong')
}

function damaged(cause: string): UserError {
  return new UserError(`The snapshot cannot be read: ${cause}.`, '`showwork build` writes it afresh.')
}
