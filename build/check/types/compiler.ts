import { createRequire } from 'node:module'
import path from 'node:path'
import type { SourceFile } from 'typescript/ast'
import type { API, Program } from 'typescript/async'
import { createFileSystemLayer } from 'typescript/fs'
import { distFolder } from '../../package/dist.ts'
import { correctedPlotTypes } from './plot-types.ts'

const { resolve } = createRequire(path.join(distFolder, 'index.js'))
const plotTypes = path.join(resolve('@observablehq/plot'), '../../src')

export type Parse = (code: string) => Promise<SourceFile>

/** Parses each text once, since every exercise repeats the cells above it. */
export function cellParser(compiler: API): Parse {
  const trees = new Map<string, ReturnType<API['createSourceFile']>>()
  return async (code) => {
    // Only a module may have `await` at its top level.
    const tree = trees.get(code) ?? compiler.createSourceFile('cell.ts', `${code}\n;export {}`)
    trees.set(code, tree)
    return (await tree).sourceFile
  }
}

/** Makes programs of modules, which are an in-memory overlay on the file system. */
export async function loadPrograms(
  compiler: API,
  root: string,
  files: [absolutePath: string, text: string][],
): Promise<readonly Program[]> {
  // What one lesson declares as global would reach all others in its program, so it gets one to itself.
  const isApart = ([, text]: [string, string]): boolean => /\bdeclare\s+(?:global|module)\b/.test(text)
  const groups = [files.filter((file) => !isApart(file)), ...files.filter(isApart).map((file) => [file])]
  const config = { compilerOptions: compilerOptions(), files: [] }
  const { options } = await compiler.parseJsonConfigFileContent(config, { configDirectory: root })
  const { operation } = await compiler.createSnapshot({
    fileSystem: createFileSystemLayer([...files, ...correctedPlotTypes(plotTypes)]),
    createPrograms: groups.map((group) => ({ rootFiles: group.map(([file]) => file), compilerOptions: options })),
  })
  return operation.createdPrograms
}

/** The types of the kit, Plot and Node come from Showwork's own installation, since a project need not have one. */
function compilerOptions(): object {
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
      '@observablehq/plot': [path.join(plotTypes, 'index.d.ts')],
    },
  }
}
