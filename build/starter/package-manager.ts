import fs from 'node:fs'
import path from 'node:path'
import { manifestOf } from '../shared/packages.ts'
import { nearestFile } from '../shared/paths.ts'

/** How the author's package manager is called. */
export interface PackageManager {
  lockfile: string
  /** Takes a tarball's path after it. */
  add: string
  /** Runs an installed command. */
  exec: string
  /** Installs the manager itself, unless it comes with Node. */
  setup?: string
  /** Installs exactly what the lockfile says. */
  install: string
  /** Set for Yarn 2 and later, which default to Plug'n'Play and make no `node_modules`. */
  mayUsePnp?: boolean
  /** Where package.json takes Showwork from. */
  source?: string
}

const lockfiles: Record<string, string> = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'package-lock.json': 'npm' }

/** The manager that package.json names, else the one whose lockfile is there, else the one that started us. */
export function packageManagerOf(folder: string): PackageManager {
  const manifest = manifestOf(path.dirname(nearestFile(folder, ['package.json']) ?? path.join(folder, 'package.json')))
  const source = manifest.dependencies?.showwork ?? manifest.devDependencies?.showwork
  const lockfile = nearestFile(folder, Object.keys(lockfiles))
  const [declared, caller] = [manifest.packageManager, process.env.npm_config_user_agent].map(
    (text) => /^(npm|pnpm|yarn)[@/](\d+\.\d+\.\d+(?:-[\w.]+)?)/.exec(text ?? '') ?? [],
  )
  const name = declared?.[1] ?? lockfiles[path.basename(lockfile ?? '')] ?? caller?.[1]
  const version = [declared, caller].find((named) => named?.[1] === name)?.[2]

  if (name === 'pnpm') {
    return {
      source,
      lockfile: 'pnpm-lock.yaml',
      add: 'pnpm add --save-dev --allow-build=esbuild ',
      exec: 'pnpm exec',
      setup: `npm install --global pnpm@${version ?? 'latest'}`,
      install: 'pnpm install --frozen-lockfile',
    }
  }
  if (name === 'yarn') {
    const isClassic = version?.startsWith('1.') ?? !fs.readFileSync(lockfile as string, 'utf8').includes('__metadata:')
    return {
      source,
      lockfile: 'yarn.lock',
      add: 'yarn add --dev showwork@file:',
      // Yarn 1 would run the command in the folder of package.json.
      exec: isClassic && !fs.existsSync(path.join(folder, 'package.json')) ? 'npx' : 'yarn',
      setup: `npm install --global ${isClassic ? 'yarn' : '@yarnpkg/cli-dist'}@${version ?? 'latest'}`,
      install: `yarn install ${isClassic ? '--frozen-lockfile' : '--immutable'}`,
      mayUsePnp: !isClassic,
    }
  }
  // From version 12 on, npm must be allowed to fetch from git.
  const install = source && !/^(?:file:|[./])|\.tgz$/.test(source) ? 'npm ci --allow-git=root' : 'npm ci'
  return { source, lockfile: 'package-lock.json', add: 'npm install --save-dev ', exec: 'npx', install }
}
