import fs from 'node:fs'
import path from 'node:path'
import { isManifest } from '../../executor/node/bundling/resolution.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { CarriedFiles } from '../../notebook/description.ts'
import { specifiersIn } from '../../notebook/typescript.ts'
import {
  bundleImports,
  type CarryContext,
  carriedModules,
  carriedName,
  encodeFiles,
  needsOf,
  refuseBeyondLink,
} from '../../pipeline/interactive/carry.ts'
import { refusePublishing } from '../../pipeline/linking/assets.ts'
import type { Project } from '../../pipeline/project.ts'
import { CommandError } from '../../shared/command-error.ts'
import { error } from '../../shared/diagnostic.ts'
import { type Input, isFileInput } from '../../shared/inputs.ts'
import { projectPath, statOf } from '../../shared/paths.ts'

const mostCarriedBytes = 100_000_000
const isCode = /\.[cm]?[jt]sx?$/

/**
 * Collects what an exported lesson needs. `linked` are the files that its prose points at. What a site may
 * not publish is a `CommandError` here too.
 */
export async function collectCarriedFiles(context: CarryContext, linked: string[]): Promise<CarriedFiles> {
  const { project, lesson, inputs, runs } = context
  const { root } = project
  const refusals = needsOf(runs, 'beyondLink').map((name) => refuseBeyondLink(name, { file: lesson.file }))
  if (refusals.length > 0) throw new CommandError(...refusals)
  const bundle = await bundleImports(context, 'node')
  const isOwn = (name: string): boolean => !name.split('/').includes('node_modules') && !bundle?.packageOf(name)
  const own = (used: Input[]): Input[] =>
    used
      .filter((input) => isFileInput(input) && isOwn(input[1]))
      .map(([kind, name, fingerprint]) => [kind, carriedName(context, name), fingerprint])

  const resolving = new Set(bundle?.inputs.map(([kind, name]) => `${kind} ${name}`))
  const ofCells = own(inputs.filter(([kind, name]) => !resolving.has(`${kind} ${name}`)))
  // The bundler reads `package.json` files to resolve imports, and the lesson does not need them.
  const ofBundler = own(bundle?.inputs ?? []).filter(([, name]) => !isManifest(name))
  const read = [...ofCells, ...ofBundler].flatMap(([kind, name]) =>
    kind === 'content' && statOf(path.resolve(root, name))?.isFile() ? name : [],
  )
  const carried = [...new Set([...read, ...linked])]
  checkFiles(project, lesson, carried)
  const { code, diagnostics } = await carriedModules(context, bundle)
  if (diagnostics.length > 0) throw new CommandError(...diagnostics)
  return {
    file: lesson.file,
    files: encodeFiles(project, [...withImports(project, lesson, carried)]),
    seen: seenBy(ofCells, root),
    modules: code,
  }
}

function checkFiles(project: Project, { file }: Lesson, carried: string[]): void {
  const refusals = carried.flatMap((source) => {
    const refusal = refusePublishing(project, source, { file })
    return refusal ? { ...refusal, message: `The lesson needs a file that cannot go with it. ${refusal.message}` } : []
  })
  if (refusals.length > 0) throw new CommandError(...refusals)
  const size = carried.reduce((sum, source) => sum + fs.statSync(path.join(project.root, source)).size, 0)
  if (size <= mostCarriedBytes) return
  const message = `The files that this lesson needs have ${Math.ceil(size / 1e6)} MB, and the limit for an export is 100 MB.`
  throw new CommandError(error('limit', { file }, message, 'Make the lesson read a sample or a summary of its data.'))
}

/** Adds the helpers that hold only types, which no run loads but an imported lesson needs for `check`. */
function withImports(project: Project, lesson: Lesson, carried: string[]): Set<string> {
  const files = new Set(carried)
  function follow(importer: string, code: string): void {
    for (const { text } of specifiersIn(code).filter(({ text }) => text.startsWith('.'))) {
      const target = path.posix.join(path.posix.dirname(importer), text)
      const candidates = [target, `${target.replace(/\.js$/, '')}.ts`]
      const file = candidates.find((each) => !refusePublishing(project, each, lesson))
      if (file && isCode.test(file)) files.add(file)
    }
  }
  for (const { code, options } of lesson.cells) if (options.eval) follow(lesson.file, code)
  for (const file of files)
    if (/\.[cm]?ts$/.test(file)) follow(file, fs.readFileSync(path.join(project.root, file), 'utf8'))
  return files
}

function seenBy(inputs: Input[], root: string): CarriedFiles['seen'] {
  const seen = new Map<string, number | 'folder'>()
  for (const [kind, name] of inputs) {
    if (!['entries', 'tree', 'size', 'exists'].includes(kind)) continue
    const target = path.resolve(root, name)
    if (!statOf(target) || projectPath(root, target).startsWith('..')) continue
    const lists = (kind === 'entries' || kind === 'tree') && statOf(target)?.isDirectory()
    const entries = lists ? fs.readdirSync(target, { recursive: kind === 'tree', encoding: 'utf8' }) : []
    for (const each of [target, ...entries.map((entry) => path.join(target, entry))]) {
      const [file, stats] = [projectPath(root, each), statOf(each)]
      if (stats?.isDirectory()) seen.set(file, 'folder')
      else if (!seen.get(file)) seen.set(file, kind === 'size' ? (stats?.size ?? 0) : 0)
    }
  }
  return Object.fromEntries([...seen].sort(([a], [b]) => (a < b ? -1 : 1)))
}
