import fs from 'node:fs'
import path from 'node:path'
import { CommandError } from '../../shared/command-error.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import { digest } from '../../shared/digest.ts'
import type { Join } from '../../theme/site.ts'
import { foldCase } from '../linking/clashes.ts'
import { FileChanged } from '../scheduler/confirm.ts'
import { type Destination, stagingFolder } from './destination.ts'
import { whenUnlocked } from './locked-files.ts'
import { checkWritable, findObstacle } from './obstacles.ts'
import { ownedListFile, ownedListText } from './owned-files.ts'
import { joinParts } from './parts.ts'
import { readOrdinaryFile } from './read-file.ts'
import { removeEmptyFolders, Staging } from './staging.ts'
import { type Layout, shortKey, signatureAt, type WrittenFiles } from './written-files.ts'

export interface WriteResult {
  writtenFiles: WrittenFiles
  written: number
  removed: number
}

interface Plan {
  destination: Destination
  staging: Staging
  /** By path; each moves a staged file into its place. */
  moves: Map<string, () => void>
  /** Files of ours that turned out to need no change. One that the author made with the same content stays theirs. */
  ours: string[]
  /** Files that are as the last build wrote them. */
  untouched: Map<string, WrittenFiles[string]>
  /** Of the other files, where they have parts. */
  layouts: Map<string, Layout>
  obstacles: Diagnostic[]
}

/**
 * Brings each destination up to date. Nothing in them changes until every new file has been written in full beside
 * them, and from then on each step is a rename or a removal.
 */
export function writeAll(destinations: Destination[], earlier: WrittenFiles, root: string): WriteResult {
  const stagings = destinations.map(({ folder }) => new Staging(folder))
  let plans: Plan[]
  try {
    plans = destinations.map((destination, index) => stage(destination, stagings[index] as Staging, earlier, root))
    const obstacles = plans.flatMap((plan) => plan.obstacles)
    if (obstacles.length > 0) throw new CommandError(...obstacles)
    for (const commit of plans.map(prepareCommit)) commit()
  } finally {
    for (const staging of stagings) staging.close()
  }
  return {
    writtenFiles: Object.fromEntries(plans.flatMap(writtenEntries)),
    written: plans.reduce((sum, { moves }) => sum + moves.size, 0),
    removed: destinations.reduce((sum, { obsolete }) => sum + obsolete.length, 0),
  }
}

function stage(destination: Destination, staging: Staging, earlier: WrittenFiles, root: string): Plan {
  const plan: Plan = {
    destination,
    staging,
    moves: new Map(),
    ours: [],
    untouched: new Map(),
    layouts: new Map(),
    obstacles: [],
  }
  const isNew = !fs.existsSync(destination.folder)
  const list = `${destination.folder}/${ownedListFile}`
  const isListIntact = earlier[list]?.[1] === signatureAt(list)
  const leaving = new Set(destination.obsolete.map(foldCase))
  for (const file of destination.files) {
    const target = `${destination.folder}/${file.path}`
    const entry = isListIntact ? earlier[target] : undefined
    if (entry?.[0] === shortKey(file.key) && entry[1] === signatureAt(target)) {
      plan.untouched.set(file.path, entry)
      continue
    }
    const existing = isNew ? undefined : readOrdinaryFile(target)
    // The signature is taken after the reading, so it vouches for what was read.
    const layout = entry?.[2] && entry[1] === signatureAt(target) ? entry[2] : []
    const join: Join = (parts) => {
      const joined = joinParts(parts, existing && { content: existing, layout })
      plan.layouts.set(file.path, joined.layout)
      return joined.content
    }
    const content = Buffer.from(file.content(join))
    if ('isCopy' in file && digest(content) !== file.key) throw new FileChanged(file.origin as string)
    // Where case is ignored, the file that is there may be an obsolete one that is about to go.
    if (existing && destination.matches(existing, content) && !leaving.has(foldCase(file.path))) {
      if (destination.owns(file.path, existing)) plan.ours.push(file.path)
      continue
    }
    const obstacle = isNew ? undefined : findObstacle(destination, file, existing, root)
    if (obstacle) plan.obstacles.push(obstacle)
    else plan.moves.set(file.path, staging.add(file.path, content))
  }
  return plan
}

/** The list names each file before it exists and until it is gone, so a killed build leaves none unowned. */
function prepareCommit({ destination, staging, moves, ours }: Plan): () => void {
  const { folder, obsolete, owned } = destination
  checkWritable(folder, [...obsolete, ...moves.keys()])
  const during = [...new Set([...owned.listed, ...ours, ...moves.keys()])].sort()
  const gone = new Set(obsolete)
  const textFor = (paths: string[]): string => ownedListText(paths.map(owned.lineFor))
  const list = (paths: string[]): (() => void) => staging.add(ownedListFile, textFor(paths))
  const announce = textFor(during) === ownedListText(owned.stored ?? []) ? undefined : list(during)
  const left = during.filter((file) => !gone.has(file))
  const unlist = (): void => fs.rmSync(path.join(folder, ownedListFile), { force: true })
  const conclude = left.length === 0 ? unlist : gone.size > 0 ? list(left) : undefined
  return () => {
    announce?.()
    for (const file of obsolete) {
      const target = path.join(folder, file)
      const existing = readOrdinaryFile(target)
      if (existing && destination.owns(file, existing)) whenUnlocked(() => fs.unlinkSync(target))
      removeEmptyFolders(path.dirname(target), folder)
    }
    for (const move of moves.values()) move()
    conclude?.()
  }
}

function writtenEntries({ destination, untouched, layouts }: Plan): [string, WrittenFiles[string]][] {
  const { folder, files } = destination
  const watched = [stagingFolder, ownedListFile].map((file) => ({ path: file, key: '' }))
  return [...files, ...watched].map((file) => {
    const target = `${folder}/${file.path}`
    const entry = untouched.get(file.path) ?? [shortKey(file.key), signatureAt(target)]
    if (layouts.has(file.path)) entry[2] = layouts.get(file.path)
    return [target, entry]
  })
}
