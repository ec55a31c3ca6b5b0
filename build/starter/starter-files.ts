import { existsSync } from 'node:fs'
import path from 'node:path'
import { configFiles } from '../pipeline/config/find.ts'
import { nodeVersionFiles } from '../shared/paths.ts'
import { lesson } from './lesson.ts'
import type { PackageManager } from './package-manager.ts'
import { workflow } from './workflow.ts'

interface StarterFile {
  file: string
  content: string
  /** Files that do its job under another name. */
  alternatives?: string[]
  /** What to tell an author who has a different one. */
  ifKept?: string
}

const config = `import { defineConfig } from 'showwork'

export default defineConfig({
  title: 'My lessons',
  // url: 'https://example.org/my-lessons/',
  // repo: 'https://github.com/OWNER/REPOSITORY',
})
`

const attributes = `# Lessons and their data must be the same bytes on every system, or results may differ.
* text=auto eol=lf

# Figures are reviewed with \`showwork diff\`, so GitHub may fold their source.
snapshots/**/*.svg linguist-generated
`

const ignoredWithPnp = '.pnp.*\n.yarn/install-state.gz\n.yarn/unplugged/\n'

export function starterFiles(folder: string, manager: PackageManager): StarterFile[] {
  const nodeVersionFile = nodeVersionFiles.find((name) => existsSync(path.join(folder, name))) ?? '.node-version'
  return [
    { file: 'lessons/dice.md', content: lesson },
    { file: 'showwork.config.ts', content: config, alternatives: configFiles },
    {
      file: '.gitignore',
      content: `node_modules/\n/site/\n/.showwork/\n${manager.mayUsePnp ? ignoredWithPnp : ''}`,
      ifKept: 'It should ignore node_modules/ and /site/, and not snapshots/.',
    },
    {
      file: '.gitattributes',
      content: attributes,
      ifKept: '"* text=auto eol=lf" in it keeps results the same on Windows.',
    },
    { file: '.github/workflows/showwork.yml', content: workflow(manager, nodeVersionFile) },
    { file: '.node-version', content: `${process.versions.node}\n`, alternatives: nodeVersionFiles },
  ]
}
