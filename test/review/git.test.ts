import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { resolveCommit, snapshotsAt } from '../../build/review/git.ts'
import { commit, git } from '../support/git.ts'
import { mistakeOf } from '../support/mistake.ts'
import { Project } from '../support/project.ts'

test("a project in a sub-folder gets its own snapshots, whatever the files' names", () => {
  const own = { '-a.yaml': '', 'c/आशा #1.f.svg': 'é\n\n', "it's [x].yaml": 'two\nlines' }
  const files = Object.entries(own).map(([path, content]) => [`my [course]/snapshots/${path}`, content])
  const project = new Project({
    ...Object.fromEntries(files),
    'snapshots/other.yaml': 'x',
    'my [course]/snapshots/a.png': 'x',
  })
  const found = snapshotsAt(project.path('my [course]'), commit(project.root))
  expect(found).toEqual(Object.entries(own).map(([path, content]) => ({ path, content })))
})

test('a commit from before the project has no snapshots', () => {
  const project = new Project({ 'README.md': '' })
  const first = commit(project.root)
  project.write('course/snapshots/a.yaml', '')
  expect(snapshotsAt(project.path('course'), first)).toEqual([])
})

test('branches, annotated tags and relative refs name commits', () => {
  const { root } = new Project()
  const first = commit(root)
  git(root, 'tag', '--annotate', '--message=One', 'v1')
  const second = commit(root)
  expect(['v1', 'HEAD~1', 'main'].map((ref) => resolveCommit(root, ref))).toEqual([first, first, second])
})

test('HEAD is no commit in a new repository', () => {
  const { root } = new Project()
  git(root, 'init')
  expect(resolveCommit(root, 'HEAD')).toBeUndefined()
})

test.each(['nope', '--all', '--output=x', '^HEAD', 'HEAD:a.md', ''])('%j is an unknown ref', (ref) => {
  const { root } = new Project({ 'a.md': '' })
  commit(root)
  expect(mistakeOf(() => resolveCommit(root, ref))).toContain(`Git knows no commit, branch or tag called "${ref}".`)
})

test('no repository, a range and a shallow clone each get their own message', () => {
  const origin = new Project()
  expect(mistakeOf(() => resolveCommit(origin.root, 'HEAD'))).toContain('This project is not in a git repository')
  commit(origin.root)
  commit(origin.root)
  expect(mistakeOf(() => resolveCommit(origin.root, 'main...HEAD'))).toContain('"main...HEAD" is a range')
  const clone = new Project()
  git(clone.root, 'clone', '--depth=1', pathToFileURL(origin.root).href, '.')
  expect(mistakeOf(() => resolveCommit(clone.root, 'HEAD~1'))).toMatch(/This is a shallow clone.*fetch-depth: 0/)
})
