import fs from 'node:fs'
import path from 'node:path'

const ways = [
  '  npm install git+https://HOST/OWNER/showwork.git   from a repository that GitHub can read, or',
  '  npm install ./vendor/showwork-VERSION.tgz         from a copy made by `npm pack`, committed here.',
]

/** What must happen before the workflow's `npm ci` can install Showwork, which no registry has. */
export function installAdvice(folder: string): string[] {
  const source = declaredSource(folder)
  if (source === undefined) return ['The workflow runs the Showwork that package.json names. Add it there:', ...ways]
  if (/^(?:git\+file:|(?:file:)?(?:\.\.|[/~]|[a-z]:[/\\]))/i.test(source)) {
    return [`package.json takes Showwork from ${source}, which GitHub cannot reach. For the workflow:`, ...ways]
  }
  return ['Commit package.json and package-lock.json too: the workflow installs Showwork from them.']
}

function declaredSource(folder: string): string | undefined {
  try {
    const manifest = JSON.parse(new TextDecoder().decode(fs.readFileSync(path.join(folder, 'package.json'))))
    return manifest.dependencies?.showwork ?? manifest.devDependencies?.showwork
  } catch {
    return undefined
  }
}
