import { existsSync } from 'node:fs'
import { builtInDefaults } from '../lesson/settings.ts'
import { cacheFolder } from '../shared/paths.ts'

/** Without a cache every lesson must run, and a small build is mostly a wait for its runner. So that starts first. */
export async function startRunnerIfCold(): Promise<void> {
  if (existsSync(cacheFolder)) return
  const { spawnEarly } = await import('../executor/node/spawn-runner.ts')
  spawnEarly(builtInDefaults.memory)
}
