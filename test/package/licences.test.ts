import { readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { asComment, licenceNotices } from '../../build/package/licences.ts'
import { runScript } from '../notebook/support.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project, repository } from '../support/project.ts'

test('a site has the notices of its scripts, and those of the engine only if it has the engine', () => {
  const project = new Project('# A').build()
  expect(project.read('site/_showwork/LICENSES.txt')).toMatch(/^showwork .*The Showwork authors.*\nminisearch /s)
  expect(project.has('site/_showwork/LICENSES-interactive.txt')).toBe(false)
  project.write('lessons/a.md', lesson(frontMatter('interactive: true'), cell('1')))
  const notices = project.build().read('site/_showwork/LICENSES-interactive.txt')
  for (const name of ['@observablehq/plot', 'd3-scale', '@codemirror/view']) expect(notices).toContain(`\n${name} `)
})

test('the package lists what its libraries have bundled themselves', () => {
  const notices = readFileSync(path.join(repository, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8')
  for (const name of [
    'css-what',
    'nth-check',
    'css-tree',
    'sax',
    'uhyphen',
    '@retorquere/bibtex-parser',
    'unicode2latex',
  ])
    expect(notices).toContain(`\n${name} `)
})

test("a notice has all of a package's licence files, or else its author, and cannot end its comment", () => {
  const project = new Project({
    'node_modules/@a/b/package.json':
      '{ "name": "@a/b", "version": "1.0.0", "dependencies": { "c": "*", "gone": "*" } }',
    'node_modules/@a/b/LICENSE.md': 'Terms */ here',
    'node_modules/@a/b/NOTICE': 'Thanks',
    'node_modules/c/package.json': '{ "name": "c", "version": "2.0.0", "license": "ISC", "author": "Asha" }',
  })
  const notices = licenceNotices(
    ['lessons/own.ts', 'node_modules/loose.js', 'node_modules/@a/b/lib/index.js'],
    project.root,
  )
  expect(notices).toBe(
    '@a/b 1.0.0\n\nTerms */ here\n\nThanks\n\n----\n\nc 2.0.0 (ISC)\n\nBy Asha. The package has no licence file.\n',
  )
  expect(new Function(`return 1${asComment(notices)}`)()).toBe(1)
})

test("an author's package takes its notice into the site and into an export", () => {
  const project = new Project({
    'lessons/a.md': lesson(frontMatter('interactive: true'), cell("import two from 'two'", 'console.log(two)')),
    'node_modules/two/package.json': '{ "name": "two", "type": "module" }',
    'node_modules/two/index.js': 'export default 2',
    'node_modules/two/LICENSE': 'Copyright Asha',
  }).build()
  expect(project.read('site/a.run.js')).toContain('Copyright Asha')
  const { script, stdout } = runScript(project)
  expect(stdout).toContain('2')
  expect(script).toContain('Copyright Asha')
  expect(script).toContain('The Showwork authors')
})
