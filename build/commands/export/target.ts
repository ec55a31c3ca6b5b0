import fs from 'node:fs'
import path from 'node:path'
import { whenUnlocked } from '../../pipeline/writer/locked-files.ts'
import { CommandError, UsageError } from '../../shared/command-error.ts'
import { error } from '../../shared/diagnostic.ts'
import { digest } from '../../shared/digest.ts'
import { statOf } from '../../shared/paths.ts'

export type ExportFormat = 'ipynb' | 'script'

export interface ExportTarget {
  format: ExportFormat
  /** As it was typed. */
  name: string
  file: string
}

// An export has a hash of the rest of its text, its seal, which shows whether anyone has edited it since.
const seals = {
  ipynb: {
    pattern: /^ {3}"seal": "([\w-]+)",\n/m,
    add: (text: string, seal: string) => text.replace(/^ {2}"showwork": \{\n/m, `$&   "seal": "${seal}",\n`),
  },
  script: { pattern: /^\/\/ seal: ([\w-]+)\n/m, add: (text: string, seal: string) => `${text}// seal: ${seal}\n` },
}

/** Refuses a path where an export would destroy something, before any cell runs. */
export function exportTarget(root: string, name: string, format: ExportFormat): ExportTarget {
  const file = path.resolve(root, name)
  const stats = statOf(file)
  if (stats?.isDirectory() || /[\\/]$/.test(name)) {
    throw new UsageError(`--out takes the name of a file, and "${name}" is a folder.`)
  }
  if (!stats || (stats.isFile() && isReplaceable(file))) return { format, name, file }
  const message = `\`${name}\` already exists, and is not a file that \`showwork export\` wrote or has been changed since.`
  throw new CommandError(
    error('cannot-write', undefined, message, 'Give `--out` another name, or delete that file first.'),
  )
}

/** Nothing is lost with an export that nobody has touched, or with an empty file such as `mktemp` makes. */
function isReplaceable(file: string): boolean {
  const text = fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n')
  const isSealedBy = ({ pattern }: { pattern: RegExp }): boolean =>
    pattern.exec(text)?.[1] === digest(text.replace(pattern, ''))
  return text === '' || Object.values(seals).some(isSealedBy)
}

/** Writes atomically, through a temporary file. */
export function writeExport({ format, name, file }: ExportTarget, content: string): void {
  const temporary = `${file}.${process.pid}.tmp`
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(temporary, seals[format].add(content, digest(content.replaceAll('\r\n', '\n'))))
    whenUnlocked(() => fs.renameSync(temporary, file))
  } catch (thrown) {
    if (statOf(temporary)) fs.rmSync(temporary)
    const { code } = thrown as NodeJS.ErrnoException
    const message = `\`${name}\` cannot be written (${code}).`
    throw new CommandError(error('cannot-write', undefined, message, 'Give `--out` a place where you may write.'))
  }
}
