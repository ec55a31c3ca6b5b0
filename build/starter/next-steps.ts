import path from 'node:path'
import { version } from '../../package.json'
import { distFolder } from '../package/dist.ts'
import { nearestFile } from '../shared/paths.ts'
import { shellArgument } from '../shared/shell.ts'
import type { PackageManager } from './package-manager.ts'

/** What an author does after `init`. Each indented line can be pasted into a shell. */
export function nextSteps(folder: string, manager: PackageManager): string[] {
  const showwork = commandIn(folder, manager)
  const way = path.relative('.', folder)
  return [
    'To write, with the page beside you:',
    ...(way ? [`  cd ${shellArgument(way.startsWith('-') ? `./${way}` : way)}`] : []),
    `  ${showwork} dev`,
    'To make site/, and snapshots/ to commit with the lessons:',
    `  ${showwork} build`,
    '',
    ...installAdvice(manager),
    "To publish from GitHub, choose GitHub Actions as the source in the repository's Settings, under Pages.",
  ]
}

/** Where Showwork is not installed, `npx` would look for the name in the registry. */
function commandIn(folder: string, { exec, source, mayUsePnp }: PackageManager): string {
  const isInstalled = nearestFile(folder, ['node_modules/.bin/showwork', ...(mayUsePnp && source ? ['.pnp.cjs'] : [])])
  return isInstalled ? `${exec} showwork` : `node ${shellArgument(path.join(distFolder, 'cli.cjs'))}`
}

/** What must happen before the workflow can install Showwork, which no registry has. */
function installAdvice({ source, lockfile, add }: PackageManager): string[] {
  const ways =
    'Use a git URL that GitHub can read, or commit a tarball from `npm pack` in vendor/ and run ' +
    `\`${add}./vendor/showwork-${version}.tgz\`.`
  if (source === undefined) return ['The workflow runs the Showwork that package.json names. Add it there:', ways]
  if (/^(?:git\+file:|(?:file:|link:|portal:)?(?:\.\.|[/~]|[a-z]:[/\\]))/i.test(source)) {
    return [`package.json takes Showwork from ${source}, which GitHub cannot reach. For the workflow:`, ways]
  }
  return [`Commit package.json and ${lockfile} too: the workflow installs Showwork from them.`]
}
