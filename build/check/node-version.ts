import { readFileSync } from 'node:fs'
import { nearestFile, nodeVersionFiles, projectPath } from '../shared/paths.ts'
import type { SnapshotFile } from '../snapshot/snapshot.ts'

/** What to do if another version of Node may be why a lesson's snapshots differ. Snapshots do not record the version. */
export function nodeRemedy(root: string, before: SnapshotFile[], after: SnapshotFile[]): string | undefined {
  // No version of Node adds or removes a file.
  if (pathsOf(before) !== pathsOf(after)) return undefined
  const running = process.versions.node
  const file = nearestFile(root, nodeVersionFiles)
  const pinned = file && /^\s*v?(\d+(?:\.\d+)*)/.exec(readFileSync(file, 'utf8'))?.[1]
  if (pinned && !`${running}.`.startsWith(`${pinned}.`)) {
    return (
      `This is Node ${running}, but \`${projectPath(root, file)}\` names ${pinned}, and results can differ between ` +
      `versions. Check with Node ${pinned}. Or put ${running} in that file, run \`showwork build\` and commit both.`
    )
  }
  if (rounded(before) !== rounded(after)) return undefined
  return (
    `Only the last digits differ, as they can between versions of Node, and this is Node ${running}. Run ` +
    '`showwork build` with it and commit `snapshots/`, or put the version that you build with in `.node-version`.'
  )
}

function pathsOf(files: SnapshotFile[]): string {
  return String(files.map(({ path }) => path).sort())
}

function rounded(files: SnapshotFile[]): string {
  const text = files.map(({ content }) => content.replaceAll('\r\n', '\n')).join()
  return text.replace(/\d+(?:\.\d+)?/g, (digits) => (digits.includes('.') ? Number(digits).toPrecision(13) : digits))
}
