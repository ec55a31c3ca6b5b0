import { execFileSync } from 'node:child_process'

/** The resident memory of a process and its children. */
export function familyMegabytes(pid) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n')
  const family = rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([own, parent]) => own === pid || parent === pid)
  return family.reduce((sum, [, , kilobytes]) => sum + kilobytes / 1024, 0)
}
