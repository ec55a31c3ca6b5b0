import { isDeepStrictEqual } from 'node:util'
import { isUserError } from '../shared/user-error.ts'
import type { LessonChange, ValueChange } from './change.ts'
import { compareFigures } from './compare-figures.ts'
import { compareOutputs } from './compare-outputs.ts'
import { difference } from './difference.ts'
import { groupByLesson, readSnapshot, type StoredSnapshot } from './read.ts'
import { findRenames } from './renames.ts'
import type { SnapshotFile } from './snapshot.ts'

/**
 * The lessons whose snapshot files differ, in order of id. Paths are relative to `snapshots/`. Line ends make no
 * difference, and files that Showwork did not write are ignored.
 */
export function compareSnapshots(beforeFiles: SnapshotFile[], afterFiles: SnapshotFile[]): LessonChange[] {
  const [before, after] = [groupByLesson(beforeFiles), groupByLesson(afterFiles)]
  const renames = findRenames(traitsOfOthers(before, after), traitsOfOthers(after, before))
  const moved = new Set(renames.values())
  const ids = [...new Set([...before.keys(), ...after.keys()])].filter((id) => !moved.has(id)).sort()
  return ids.flatMap((id): LessonChange[] => {
    const from = renames.get(id)
    const [old, now] = [before.get(from ?? id), after.get(id)]
    if (old && now && from === undefined && isDeepStrictEqual(old, now)) return []
    const status = from !== undefined ? 'renamed' : old && now ? 'changed' : now ? 'added' : 'removed'
    try {
      return [{ id, status, from, ...compare(old, now) }]
    } catch (thrown) {
      if (!isUserError(thrown)) throw thrown
      return [{ id, status, from, problem: thrown.message, ...compare() }]
    }
  })
}

/** For the lessons that only `own` has, what would survive a rename: the file's name, its lines and their keys. */
function traitsOfOthers(own: Map<string, StoredSnapshot>, other: Map<string, unknown>): Map<string, Set<string>> {
  const traits = new Map<string, Set<string>>()
  for (const [id, { yaml = '', svgs }] of own) {
    if (other.has(id)) continue
    const lines = yaml.match(/^ (?! - (?:text|table|error):(?: \|.*)?$).*/gm) ?? []
    const keys = yaml.match(/^ {2}[^\s:-][^\s:]*(?=: )/gm) ?? []
    traits.set(id, new Set([id.slice(id.lastIndexOf('/') + 1), ...lines, ...keys, ...svgs.values()]))
  }
  return traits
}

function compare(old?: StoredSnapshot, now?: StoredSnapshot): Omit<LessonChange, 'id' | 'status'> {
  const [before, after] = [readSnapshot(old), readSnapshot(now)]
  const [had, has] = [new Set(before.claims), new Set(after.claims)]
  return {
    values: compareValues(before.values, after.values),
    sentences: [],
    claims: [
      ...before.claims.filter((text) => !has.has(text)).map((text) => ({ text, status: 'removed' as const })),
      ...after.claims.filter((text) => !had.has(text)).map((text) => ({ text, status: 'added' as const })),
    ],
    outputs: compareOutputs(before.outputs, after.outputs),
    figures: compareFigures(before.figures, after.figures),
  }
}

function compareValues(old: Map<string, string>, now: Map<string, string>): ValueChange[] {
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((key) => {
    const [before, after] = [old.get(key), now.get(key)]
    return before === after ? [] : [{ key, before, after, difference: difference(before ?? '', after ?? '') }]
  })
}
