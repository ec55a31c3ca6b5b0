import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { digest } from './digest.ts'
import { cacheFolder, projectPath, statOf } from './paths.ts'

/**
 * Something that a run depended on, and its fingerprint then. Paths are relative to the project where they can be, so
 * that a cache serves any checkout.
 */
export type Input = [kind: InputKind, name: string, fingerprint: string]

export type InputKind = FileInputKind | 'env' | 'process' | 'packages'

/** How much of a path mattered: its bytes, its entries (at any depth), its kind and size, its kind, or its target. */
export type FileInputKind = 'content' | 'entries' | 'tree' | 'size' | 'exists' | 'link'

/** The `env` input that stands for the list of variables. */
export const ALL_NAMES = '*'

/** An input that changed while it was in use. No path ever has this fingerprint, so the work is always redone. */
export function changing([kind, name, before]: Input, after: string): Input {
  return [kind, name, `changing from ${before} to ${after}`]
}

export const isChanging = ([, , fingerprint]: Input): boolean => fingerprint.startsWith('changing from ')

export function isFileInput(input: Input): input is [FileInputKind, string, string] {
  return input[0] !== 'env' && input[0] !== 'process' && input[0] !== 'packages'
}

export function distinct(inputs: Input[]): Input[] {
  return [...new Map(inputs.map((input) => [input.join(' '), input])).values()]
}

/** A variable's value may be a secret, so only its digest is kept. */
export function envFingerprint(value: string | undefined): string {
  return value === undefined ? 'unset' : digest(value)
}

/** Reads a file of the project. Its input has the digest of these very bytes, whatever has happened to the file since. */
export function readInput(root: string, name: string): { input: Input; bytes: Buffer } {
  const bytes = fs.readFileSync(path.resolve(root, name))
  return { input: ['content', name, digest(bytes)], bytes }
}

export function fileFingerprint(kind: FileInputKind, file: string, root: string): string {
  try {
    if (kind === 'link') return linkFingerprint(file, root)
    const stats = fs.statSync(file, { throwIfNoEntry: false })
    if (!stats) return 'missing'
    if (stats.isDirectory()) return kind === 'entries' || kind === 'tree' ? listing(file, kind === 'tree') : 'folder'
    if (!stats.isFile()) return 'device'
    return kind === 'content' ? contentDigest(file, stats.size) : kind === 'size' ? `${stats.size} bytes` : 'file'
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code ?? 'unreadable'
  }
}

function linkFingerprint(file: string, root: string): string {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false })
  if (!stats) return 'missing'
  const real = fs.existsSync(file) ? projectPath(root, fs.realpathSync.native(file)) : 'nothing'
  return stats.isSymbolicLink() ? `link to ${real} by ${digest(fs.readlinkSync(file))}` : real
}

function listing(folder: string, recursive: boolean): string {
  const entries = fs.readdirSync(folder, { withFileTypes: true, recursive })
  const lines = entries.map((entry) => {
    const kind = entry.isDirectory() ? '/' : entry.isSymbolicLink() ? '@' : ''
    return projectPath(folder, path.join(entry.parentPath, entry.name)) + kind
  })
  // Without file types, Node lists what lies behind symlinks too.
  const linked =
    recursive && entries.some((entry) => entry.isSymbolicLink())
      ? fs.readdirSync(folder, { recursive, encoding: 'utf8' })
      : []
  // The cache changes in every build, also between a run and its confirmation.
  const isOutsideCache = (line: string): boolean => !line.split(/[/\\]/).includes(cacheFolder)
  return digest([...lines, ...linked].filter(isOutsideCache).sort().join('\n'))
}

const pieceBytes = 1 << 22

/** Large files are hashed in chunks, so that fingerprinting one costs a lesson little of its memory. */
function contentDigest(file: string, size: number): string {
  if (size <= pieceBytes) return digest(fs.readFileSync(file))
  const piece = Buffer.allocUnsafe(pieceBytes)
  const descriptor = fs.openSync(file, 'r')
  try {
    const whole = createHash('sha1')
    for (let read = 1; read > 0; whole.update(piece.subarray(0, read))) read = fs.readSync(descriptor, piece)
    return whole.digest('base64url')
  } finally {
    fs.closeSync(descriptor)
  }
}

/**
 * Differs whenever the file has been touched. It includes the ctime, which unlike the mtime no program can set back.
 */
export function signatureOf(stats: fs.Stats | undefined): string {
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}` : 'missing'
}

/** Tells whether a path has changed during a run. Unlike a digest, it also differs if the content has changed back. */
export function stampOf(kind: FileInputKind, file: string, root: string): string {
  const stats = kind === 'content' ? statOf(file) : undefined
  return stats?.isFile() ? signatureOf(stats) : fileFingerprint(kind, file, root)
}

/** The inputs of one run, each as it was when first used. */
export class InputLog {
  readonly #root: string
  readonly #inputs = new Map<string, Input>()

  constructor(root: string) {
    this.#root = root
  }

  get inputs(): Input[] {
    return [...this.#inputs.values()]
  }

  /** Returns whether it is new. */
  add(input: Input): boolean {
    const key = `${input[0]} ${input[1]}`
    if (this.#inputs.has(key)) return false
    this.#inputs.set(key, input)
    return true
  }

  /** Notes an absolute path, and returns its fingerprint. `name` is what a later build will look up. */
  file(kind: FileInputKind, file: string, name: string = projectPath(this.#root, file)): string {
    const fingerprint = this.#inputs.get(`${kind} ${name}`)?.[2] ?? fileFingerprint(kind, file, this.#root)
    this.add([kind, name, fingerprint])
    return fingerprint
  }
}
