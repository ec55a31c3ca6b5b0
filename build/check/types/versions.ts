import { isReady } from '../../executor/compile/analysis/bindings.ts'
import { isAmbient } from '../../executor/kit/api.ts'
import type { Declared, Space, Statement, Use } from './names.ts'

/** One cell's declaration of a name. */
interface Version {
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
  /** A use that has none means the kit's name, a global or nothing. */
  versions: Map<Declared | Use, Version | undefined>
  /** For each use of a function, the old and new alias of each name in its body that has been declared again since. */
  replaced: Map<Declared | Use, Map<string, string>>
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
export function findMeanings(cells: Statement[][]): Meanings {
  const versions: Meanings['versions'] = new Map()
  const replaced: Meanings['replaced'] = new Map()
  const history = declareAll(cells, versions)

  function versionAt({ node, space }: Use, { cell, offset }: Moment): Version | undefined {
    const all = history.get(node.text) ?? []
    const fits = ({ spaces }: Version): boolean => spaces.has(space)
    // A type is hoisted to the top of its cell.
    const ready = all.findLast((each) => fits(each) && isReady(each, cell, space === 'type' ? Infinity : offset))
    return ready ?? (isPredefined(node.text) ? undefined : all.find(fits))
  }

  function meaningOf(use: Use, now: Moment): Version | undefined {
    const current = versionAt(use, now)
    // A class or enum is replaced when the lesson runs. A mere type stays the one that the code was written against.
    return current?.spaces.has('value') || use.space === 'value'
      ? current
      : versionAt(use, { cell: use.cell, offset: 0 })
  }

  /** Settles a use, and those in all the functions that it reaches. */
  function run(first: Use, now: Moment): void {
    // A loop over a Set also visits what is added to it meanwhile.
    const reached = new Set([first])
    for (const use of reached) {
      if (versions.has(use)) continue
      const version = meaningOf(use, now)
      versions.set(use, version)
      if (use.space === 'value') for (const inner of version?.inner ?? []) reached.add(inner)
    }
  }

  function replacedIn(version: Version | undefined, now: Moment): Map<string, string> {
    const aliases = new Map<string, string>()
    for (const use of version?.inner ?? []) {
      const [before, after] = [versions.get(use), meaningOf(use, now)]
      if (before?.spaces.has('value') && after?.spaces.has('value') && before !== after)
        aliases.set(before.alias, after.alias)
    }
    return aliases
  }

  const uses = cells.flat().flatMap((statement) => statement.uses)
  for (const use of uses.filter(({ deferred }) => !deferred)) {
    const now = { cell: use.cell, offset: use.node.pos }
    run(use, now)
    replaced.set(use, replacedIn(versions.get(use), now))
  }
  for (const use of uses) {
    if (!versions.has(use)) versions.set(use, meaningOf(use, { cell: use.cell, offset: Infinity }))
  }
  return { versions, replaced }
}

/** Gives each declaration its version. Returns the versions of each name, in order. */
function declareAll(cells: Statement[][], versions: Meanings['versions']): Map<string, Version[]> {
  const history = new Map<string, Version[]>()
  cells.forEach((statements, cell) => {
    for (const { declared, uses } of statements) {
      for (const declaration of declared) {
        const { node, spaces, readyAt = 0 } = declaration
        const earlier = history.get(node.text) ?? []
        let version = earlier.at(-1)
        if (version?.cell !== cell) {
          const alias = version || isPredefined(node.text) ? `${node.text}${mark}${cell}` : node.text
          version = { cell, readyAt, alias, spaces: new Set(), inner: [] }
          history.set(node.text, [...earlier, version])
        }
        if (spaces.includes('value') && !version.spaces.has('value')) version.readyAt = readyAt
        for (const space of spaces) version.spaces.add(space)
        version.inner = version.inner.concat(uses.filter(({ deferred }) => deferred))
        versions.set(declaration, version)
      }
    }
  })
  return history
}
