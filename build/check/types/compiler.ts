import { createRequire } from 'node:module'
import path from 'node:path'
import { API, type Program } from 'typescript/async'
import { createFileSystemLayer } from 'typescript/fs'
import { distFolder } from '../../package/dist.ts'
import type { Parse } from './module.ts'
import { pnpFileSystem } from './pnp-file-system.ts'

/** One process of TypeScript's native compiler. */
export interface Compiler {
  parse: Parse
  /** Makes a program of each group. Its files are an in-memory overlay on the file system. */
  load(groups: [absolutePath: string, text: string][][]): Promise<readonly Program[]>
  close(): Promise<void>
}

export function startCompiler(root: string): Compiler {
  const api = new API({ cwd: root, fs: pnpFileSystem() })
  return {
    // Only a module may have `await` at its top level.
    parse: async (code) => (await api.createSourceFile('cell.ts', `${code}\n;export {}`)).sourceFile,
    async load(groups) {
      const { options } = await api.parseJsonConfigFileContent(
        { compilerOptions: compilerOptions(), files: [] },
        { configDirectory: root },
      )
      const { operation } = await api.createSnapshot({
        fileSystem: createFileSystemLayer(groups.flat()),
        createPrograms: groups.map((files) => ({ rootFiles: files.map(([file]) => file), compilerOptions: options })),
      })
      return operation.createdPrograms
    },
    close: () => api.close(),
  }
}

/** The types of the kit, Plot and Node come from Showwork's own installation, since a project need not have one. */
function compilerOptions(): object {
  const { resolve } = createRequire(path.join(distFolder, 'index.js'))
  const nodeTypes = resolve('@types/node/package.json')
  return {
    strict: true,
    target: 'esnext',
    lib: ['esnext', 'dom'],
    module: 'preserve',
    moduleResolution: 'bundler',
    moduleDetection: 'force',
    allowImportingTsExtensions: true,
    allowUnreachableCode: true,
    allowUnusedLabels: true,
    resolveJsonModule: true,
    jsx: 'preserve',
    skipLibCheck: true,
    noEmit: true,
    types: ['node'],
    typeRoots: [path.dirname(path.dirname(nodeTypes))],
    paths: {
      showwork: [path.join(distFolder, 'types/index.d.ts')],
      '@observablehq/plot': [path.join(resolve('@observablehq/plot'), '../../src/index.d.ts')],
    },
  }
}
