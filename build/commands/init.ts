import fs from 'node:fs'
import path from 'node:path'
import { CommandError } from '../shared/command-error.ts'
import { error } from '../shared/diagnostic.ts'
import { printable } from '../shared/printable.ts'
import { nextSteps } from '../starter/next-steps.ts'
import { packageManagerOf } from '../starter/package-manager.ts'
import { starterFiles } from '../starter/starter-files.ts'

export function initCommand(given = '.'): number {
  const folder = String(given)
  const manager = packageManagerOf(folder)
  const lines = starterFiles(folder, manager).flatMap(({ file, content, alternatives = [], ifKept }) => {
    const kept = alternatives.find((other) => fs.existsSync(path.join(folder, other))) ?? create(folder, file, content)
    if (!kept) return [`Wrote ${file}`]
    const isOurs = fs.existsSync(path.join(folder, file)) && holds(path.join(folder, file), content)
    return [`Skipped ${file}: ${kept === file ? 'it' : kept} exists already.${ifKept && !isOurs ? ` ${ifKept}` : ''}`]
  })
  lines.push('', ...nextSteps(folder, manager))
  process.stdout.write(`${lines.map(printable).join('\n')}\n`)
  return 0
}

/** Writes a file that is not there yet, and otherwise returns its name. */
function create(folder: string, file: string, content: string): string | undefined {
  const target = path.join(folder, file)
  try {
    fs.mkdirSync(path.dirname(target), { recursive: true })
    if (fs.lstatSync(target, { throwIfNoEntry: false })) return file
    fs.writeFileSync(target, content, { flag: 'wx' })
    return undefined
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException
    const cause = code === 'EEXIST' || code === 'ENOTDIR' ? 'a file stands where its folder belongs' : code
    const remedy = 'Check what is at that path and its permissions, or name another folder: `showwork init my-course`.'
    throw new CommandError(error('cannot-write', { file: target }, `This file cannot be written: ${cause}.`, remedy))
  }
}

function holds(file: string, content: string): boolean {
  return fs.statSync(file).isFile() && fs.readFileSync(file, 'utf8').includes(content)
}
