// Compiles the source into dist/. Run by `npm run compile`, from the package's folder.
import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import { build, type Metafile } from 'esbuild'
import { dataScript } from '../build/package/data-script.ts'
import { noticeFiles } from '../build/package/dist.ts'
import { licenceNotices } from '../build/package/licences.ts'
import { compileLibraryPart, compilePart, compileScript, compileStyles } from './browser.ts'
import * as entries from './entries.ts'
import { compileForNode } from './node-chunks.ts'
import { compileStandalone } from './standalone.ts'

const node = (args: string[], cwd?: string): Promise<unknown> => promisify(execFile)(process.execPath, args, { cwd })

async function compileLauncher(name: string, chunk: string): Promise<void> {
  const contents = `#!/usr/bin/env node
    import { loadChunk } from './build/package/code-cache.ts'
    module.exports = loadChunk(require('node:path').join(__dirname, '${chunk}'))`
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile: `dist/${name}`,
    bundle: true,
    platform: 'node',
    logLevel: 'error',
  })
}

function writePublicModule({ outputs }: Metafile): void {
  const names = outputs['dist/command/index.js']?.exports.join(', ')
  fs.writeFileSync('dist/index.js', `import api from './index.cjs'\n\nexport const { ${names} } = api\n`)
}

function writeNotices(file: string, metafiles: Metafile[]): void {
  const sources = metafiles.flatMap(({ inputs }) => Object.keys(inputs))
  fs.writeFileSync(file, licenceNotices(sources, '.', { own: true }))
}

function writeNotebookParts(): void {
  for (const [name, entry] of Object.entries(entries.notebookParts)) {
    fs.writeFileSync(`dist/browser/${name}`, dataScript(fs.readFileSync(`dist/standalone/${entry}`, 'utf8')))
  }
}

/** A hash of the compiled code, so that a build cache made by other code is never used. */
function writeEngineId(): void {
  const hash = createHash('sha1')
  for (const file of fs.readdirSync('dist', { recursive: true, encoding: 'utf8' }).sort()) {
    if (/^(?:browser|command|runner)\b.*\.(?:js|css)$/.test(file)) hash.update(fs.readFileSync(path.join('dist', file)))
  }
  fs.writeFileSync('dist/engine-id', hash.digest('base64url'))
}

/** Builds a new project, which leaves V8's code cache ready for an author's first build. */
async function warmUp(): Promise<void> {
  const project = fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-'))
  const command = path.resolve('dist/cli.cjs')
  await node([command, 'init'], project)
  for (const cache of fs.readdirSync('dist/command')) if (cache.endsWith('.cache')) fs.rmSync(`dist/command/${cache}`)
  await node([command, 'build'], project)
  // On Windows the folder is locked until the runner has ended.
  fs.rmSync(project, { recursive: true, maxRetries: 10 })
}

fs.rmSync('dist', { recursive: true, force: true })
const [command, runner, theme, parts, standalone, preview] = await Promise.all([
  compileForNode('command', { cli: 'build/cli.ts', index: 'build/index.ts' }),
  compileForNode('runner', { main: 'build/executor/node/runner/main.ts' }),
  Promise.all([
    ...Object.entries(entries.browserScripts).map((entry) => compileScript(entry)),
    ...Object.entries(entries.layeredStyles).map((entry) => compileStyles(entry, 'showwork')),
    ...Object.entries(entries.plainStyles).map((entry) => compileStyles(entry)),
  ]),
  Promise.all([
    ...Object.entries(entries.browserParts).map(compilePart),
    ...Object.keys(entries.libraryParts).map(compileLibraryPart),
  ]),
  Promise.all(Object.entries(entries.standaloneEntries).map(compileStandalone)),
  compileScript(entries.previewScript),
  compileStyles(entries.previewStyles),
])
await Promise.all([
  compileLauncher('cli.cjs', 'command/cli.js'),
  compileLauncher('index.cjs', 'command/index.js'),
  compileLauncher('runner.cjs', 'runner/main.js'),
])
writePublicModule(command)
writeNotices('dist/THIRD-PARTY-LICENSES.txt', [command, runner, preview, ...theme, ...parts, ...standalone])
writeNotices(`dist/browser/${noticeFiles.theme}`, theme)
writeNotices(`dist/browser/${noticeFiles.interactive}`, [...parts, ...standalone])
writeNotebookParts()
writeEngineId()
await warmUp()
