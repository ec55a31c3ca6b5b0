import { realpathSync } from 'node:fs'
import { lessonEnvironment } from '../executor/node/environment.ts'
import type { Defaults } from '../lesson/defaults.ts'
import { builtInDefaults, withDefaults } from '../lesson/settings.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { digest } from '../shared/digest.ts'
import { Cache } from './cache/cache.ts'
import { Fingerprints } from './cache/fingerprints.ts'
import { PackageLists } from './cache/package-lists.ts'
import type { State } from './cache/state.ts'
import { type LoadedConfig, loadConfig } from './config/load.ts'
import { type DraftFolders, findDraftIndexes } from './sources/draft-folders.ts'
import { findMarkdown } from './sources/find-lessons.ts'

/** A project as it is at one moment. */
export interface Project extends LoadedConfig, DraftFolders {
  /** Absolute, and without symlinks. */
  root: string
  /** Its lessons, relative to `root`. */
  files: string[]
  /** About Markdown files that are not lessons. */
  warnings: Diagnostic[]
  defaults: Defaults
  /** Changes whenever `defaults` does. */
  defaultsKey: string
  cache: Cache
  fingerprints: Fingerprints
  /** What the last build left. */
  state: State
}

/** `state` replaces the one in the cache, for a caller that keeps its own. */
export async function openProject(folder: string, state?: State): Promise<Project> {
  const root = realpathSync.native(folder)
  const { files, warnings } = findMarkdown(root)
  const cache = new Cache(root)
  state ??= cache.read<State>('state') ?? { digests: {}, lessons: {} }
  const fingerprints = new Fingerprints(root, state.digests, new PackageLists(cache))
  const loaded = await loadConfig(root, cache, fingerprints)
  fingerprints.env = lessonEnvironment(loaded.config.env ?? [])
  const { lang, languages, interactive, timeout, memory, strings, macros, bibliography } = withDefaults(
    loaded.config,
    builtInDefaults,
  )
  const defaults = { lang, languages, interactive, timeout, memory, strings, macros, bibliography }
  const defaultsKey = digest(JSON.stringify(defaults))
  const draftIndexes = await findDraftIndexes(root, files, state, fingerprints)
  return { ...loaded, root, files, warnings, defaults, defaultsKey, draftIndexes, cache, fingerprints, state }
}
