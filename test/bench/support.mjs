import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const repository = path.resolve(import.meta.dirname, '../..')
export const command = path.join(repository, 'dist/cli.cjs')

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'showwork-bench-'))
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }))

/** A throw-away folder that holds `files`, by path. */
export function folderWith(files) {
  const root = fs.mkdtempSync(path.join(scratch, 'project-'))
  const at = (file) => path.join(root, file)
  const write = (file, content) => {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true })
    fs.writeFileSync(at(file), content)
  }
  for (const [file, content] of Object.entries(files)) write(file, content)
  return {
    root,
    at,
    write,
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    remove: (...files) => {
      for (const file of files) fs.rmSync(at(file), { recursive: true, force: true })
    },
    /** Seconds that a program takes from start to exit. It must succeed. */
    time(program, ...args) {
      const start = performance.now()
      const { status, stderr } = spawnSync(program, args, { cwd: root, encoding: 'utf8', maxBuffer: 1 << 28 })
      if (status !== 0) throw new Error(stderr)
      return (performance.now() - start) / 1000
    },
    showwork(...args) {
      return this.time(process.execPath, command, ...args)
    },
  }
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1]

export const medianOf = (runs, measure) => median(Array.from({ length: runs }, (_, run) => measure(run)))

export const shown = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`)
