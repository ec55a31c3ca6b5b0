import type { Node } from 'typescript/ast'
import { isReady } from '../../executor/compile/analysis/bindings.ts'
import { isAmbient } from '../../executor/kit/api.ts'
import type { Mention, Names, Use } from './names.ts'
import type { Space } from './syntax.ts'

/** One cell's declaration of a name. */
export interface Version {
  cell: number
  readyAt: number
  /** Its name in the generated module. */
  alias: string
  spaces: Set<Space>
  /** The uses in the functions that it declares. */
  inner: Use[]
}

/** A point in the lesson's execution. */
interface Moment {
  cell: number
  offset: number
}

export interface Meanings {
  /** A mention that has none means the kit's name, a global or nothing. */
  versions: Map<Mention, Version | undefined>
  /** For each use of a function, the names in its body that have been declared again since it was first used. */
  replaced: Map<Mention, [before: string, after: string][]>
}

/** A letter that nobody types. An alias is the name, this mark and the cell's index. */
export const mark = 'ǂ'

/** The standard library's types that have no value of the same name. */
const libraryTypes =
  /^(?:Record|Partial|Required|Readonly(?:Array|Map|Set)?|Pick|Omit|Exclude|Extract|Parameters|(?:Return|Instance)Type|Awaited|NonNullable|(?:Async)?(?:Iterable|Iterator|Generator)|IterableIterator|(?:Array|Promise)Like)$/

const isPredefined = (name: string): boolean => isAmbient(name) || libraryTypes.test(name)

/**
 * Decides which declaration each name in a lesson means. Code at the top level sees the latest one, and a function
 * sees what the code that first uses it does, or else what holds at the end of its cell.
 */
export function findMeanings(cells: Names[]): Meanings {
  const meanings: Meanings = { versions: new Map(), replaced: new Map() }
  const history = declareAll(cells, meanings)
  const homes = new Map(cells.flatMap(({ uses }, cell) => uses.map((use) => [use, cell] as const)))

  function versionAt(name: string, space: Space, { cell, offset }: Moment): Version | undefined {
    const versions = history.get(`${space} ${name}`) ?? []
    // A type is hoisted to the top of its cell.
    const ready = versions.findLast((version) => isReady(version, cell, space === 'type' ? Infinity : offset))
    return ready ?? (isPredefined(name) ? undefined : versions[0])
  }

  function meaningOf(use: Use, now: Moment): Version | undefined {
    const current = versionAt(use.node.text, use.space, now)
    // A class or enum is replaced when the lesson runs. A mere type stays the one that the code was written against.
    if (use.space === 'value' || current?.spaces.has('value')) return current
    return versionAt(use.node.text, 'type', { cell: homes.get(use) ?? now.cell, offset: 0 })
  }

  const reached = new Set<Version | undefined>()
  function run(first: Use, now: Moment): void {
    const pending = [first]
    for (let use = pending.pop(); use; use = pending.pop()) {
      if (meanings.versions.has(use)) continue
      const version = meaningOf(use, now)
      meanings.versions.set(use, version)
      if (use.space === 'type' || reached.has(version)) continue
      reached.add(version)
      for (const inner of version?.inner ?? []) pending.push(inner)
    }
  }

  function replacedIn(version: Version | undefined, now: Moment): [string, string][] {
    const pairs = new Map<string, string>()
    for (const use of version?.inner ?? []) {
      const [before, after] = [meanings.versions.get(use), meaningOf(use, now)]
      if (before?.spaces.has('value') && after?.spaces.has('value') && before !== after)
        pairs.set(before.alias, after.alias)
    }
    return [...pairs]
  }

  cells.forEach(({ uses }, cell) => {
    for (const use of uses.filter(({ deferred }) => !deferred)) {
      const now = { cell, offset: use.node.pos }
      run(use, now)
      meanings.replaced.set(use, replacedIn(meanings.versions.get(use), now))
    }
  })
  for (const [use, cell] of homes) {
    if (!meanings.versions.has(use)) meanings.versions.set(use, meaningOf(use, { cell, offset: Infinity }))
  }
  return meanings
}

/** The versions of each name, in order, under the key `<space> <name>`. */
function declareAll(cells: Names[], meanings: Meanings): Map<string, Version[]> {
  const history = new Map<string, Version[]>()
  const latest = new Map<string, Version>()
  cells.forEach(({ declared, uses }, cell) => {
    const deferred = new Map<Node, Use[]>(declared.map(({ statement }) => [statement, []]))
    for (const use of uses) if (use.deferred) deferred.get(use.statement)?.push(use)
    for (const declaration of declared) {
      const { node, statement, spaces, readyAt } = declaration
      const name = node.text
      let version = latest.get(name)
      if (version?.cell !== cell) {
        const alias = version || isPredefined(name) ? `${name}${mark}${cell}` : name
        version = { cell, readyAt, alias, spaces: new Set(), inner: [] }
        latest.set(name, version)
      }
      if (spaces.includes('value') && !version.spaces.has('value')) version.readyAt = readyAt
      version.inner = version.inner.concat(deferred.get(statement) ?? [])
      for (const space of spaces) {
        const versions = history.get(`${space} ${name}`) ?? []
        if (!version.spaces.has(space)) versions.push(version)
        history.set(`${space} ${name}`, versions)
        version.spaces.add(space)
      }
      meanings.versions.set(declaration, version)
    }
  })
  return history
}
