import { configFiles } from '../project/config/load.ts'
import { lesson } from './lesson.ts'
import { workflow } from './workflow.ts'

export interface StarterFile {
  file: string
  content: string
  /** Files that do its job under another name. */
  rivals?: string[]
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

export const starterFiles: StarterFile[] = [
  { file: 'lessons/dice.md', content: lesson },
  { file: 'showwork.config.ts', content: config, rivals: configFiles },
  {
    file: '.gitignore',
    content: 'node_modules/\n/site/\n/.showwork/\n',
    ifKept: 'It should ignore node_modules/ and /site/, and not snapshots/.',
  },
  {
    file: '.gitattributes',
    content: attributes,
    ifKept: '"* text=auto eol=lf" in it keeps results the same on Windows.',
  },
  { file: '.github/workflows/showwork.yml', content: workflow },
]
