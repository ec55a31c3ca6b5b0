import { spawnSync } from 'node:child_process'
import { isAbsolute } from 'node:path'
import { UserError } from '../shared/user-error.ts'
import { ownerOf, type SnapshotFile } from '../snapshot/snapshot.ts'

const repositoryVariables = [
  'GIT_DIR',
  'GIT_COMMON_DIR',
  'GIT_WORK_TREE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
]

/** The commit that `ref` names. `HEAD` names none in a repository that has no commit yet. */
export function resolveCommit(root: string, ref: string): string | undefined {
  const isShallow = succeed(root, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true'
  // Git would read a leading "-" as an option and "^" as a negation, and no ref starts with either.
  const found = /^[-^]/.test(ref) ? undefined : git(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`])
  if (found?.ok) return found.stdout.toString().trim()
  if (ref === 'HEAD') return undefined
  if (ref.includes('..')) {
    throw new UserError(
      `"${ref}" is a range, but the snapshots in the working tree are compared with one commit.`,
      'Name that commit, as in `showwork diff main`. `git merge-base main HEAD` prints where a branch began.',
    )
  }
  if (isShallow) {
    throw new UserError(
      `This is a shallow clone, and "${ref}" is not in the part of the history that it holds.`,
      'Fetch the rest with `git fetch --unshallow`. In GitHub Actions, give actions/checkout `fetch-depth: 0`.',
    )
  }
  throw new UserError(
    `Git knows no commit, branch or tag called "${ref}".`,
    'Check the spelling with `git branch --all`, or run `git fetch` if it is on a remote.',
  )
}

/** The files of the project's `snapshots/` at a commit, with paths relative to that folder. */
export function snapshotsAt(root: string, commit: string): SnapshotFile[] {
  // Run in a sub-folder of the repository, ls-tree gives paths relative to that folder.
  const listing = succeed(root, ['ls-tree', '-r', '-z', commit, '--', 'snapshots/']).toString()
  const entries = listing.split('\0').flatMap((entry) => {
    const [, object, path] = /^100\d+ blob (\w+)\tsnapshots\/(.*)$/s.exec(entry) ?? []
    return path && ownerOf(path) ? [{ object, path }] : []
  })
  const blobs = succeed(root, ['cat-file', '--batch'], entries.map(({ object }) => `${object}\n`).join(''))
  let end = -1
  return entries.map(({ path }) => {
    const start = blobs.indexOf('\n', end + 1) + 1
    const size = blobs.toString('utf8', end + 1, start).split(' ')[2]
    if (size === undefined) {
      const remedy = 'Run `git fetch --refetch`, or clone again.'
      throw new UserError(`This clone lacks the committed snapshots/${path}.`, remedy)
    }
    end = start + Number(size)
    return { path, content: blobs.toString('utf8', start, end) }
  })
}

function succeed(root: string, args: string[], input?: string): Buffer {
  const { ok, stdout, stderr } = git(root, args, input)
  if (ok) return stdout
  if (stderr.includes('not a git repository')) {
    throw new UserError(
      'This project is not in a git repository, so there are no earlier snapshots to compare with.',
      'Run `git init` and commit snapshots/.',
    )
  }
  throw new UserError(`Git could not read the repository: ${stderr.trim()}`, 'Put that right, and try again.')
}

function git(root: string, args: string[], input?: string): { ok: boolean; stdout: Buffer; stderr: string } {
  const env = { ...withoutHookVariables(process.env), LC_ALL: 'C' }
  const { error, status, stdout, stderr } = spawnSync('git', args, { cwd: root, env, input, maxBuffer: Infinity })
  if (error && status === null) {
    throw new UserError(`Git could not be started (${error.message}).`, 'Install git, and put it on the PATH.')
  }
  return { ok: status === 0, stdout, stderr: stderr.toString() }
}

/**
 * Git gives a hook `GIT_DIR` and its like, often as paths relative to the hook's first working directory. Without them,
 * git finds the repository from the project's folder. An absolute `GIT_WORK_TREE` holds anywhere, and is the user's own choice.
 */
function withoutHookVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (isAbsolute(env.GIT_WORK_TREE ?? '')) return env
  return Object.fromEntries(Object.entries(env).filter(([name]) => !repositoryVariables.includes(name)))
}
