import { execFileSync } from 'node:child_process'

const identity = {
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.org',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.org',
}

/** Runs git in `folder`, unaffected by the developer's own settings. */
export function git(folder, ...args) {
  const env = { ...process.env, ...identity, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }
  return execFileSync('git', args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim()
}

/** Commits all that is in `folder`, making it a repository first if need be. */
export function commit(folder) {
  git(folder, 'init', '--initial-branch=main')
  git(folder, 'add', '--all')
  git(folder, 'commit', '--allow-empty', '--message=Save')
  return git(folder, 'rev-parse', 'HEAD')
}
