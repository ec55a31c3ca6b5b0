import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { repository } from './support/project.ts'

const source = path.join(repository, 'build')
const table = fs
  .readFileSync(path.join(repository, 'docs/architecture.md'), 'utf8')
  .split('## Folders')[1]
  .split('\n## ')[0]
const rows = [...table.matchAll(/^\| (`.*?) \|/gm)].map(([, names]) => names.match(/[\w.]+/g))
const layerOf = (file) => rows.findIndex((names) => names.includes(file.split('/')[0]))

const imports = fs
  .readdirSync(source, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => {
    const statements = fs
      .readFileSync(path.join(source, file), 'utf8')
      .matchAll(/^(?:import|export)( type)? [^'=]*'(.*)'$|await import\('(.*?)'\)/gm)
    return [...statements].map(([, isType, named, later]) => {
      const specifier = named ?? later
      return {
        file,
        isType,
        target: specifier.startsWith('.') ? path.join(path.dirname(file), specifier) : specifier,
        specifier,
      }
    })
  })

test('a folder imports only from those above it in the architecture page', () => {
  const own = imports.filter(({ specifier, target }) => specifier.startsWith('.') && !target.startsWith('..'))
  expect(own.length).toBeGreaterThan(500)
  expect(own.filter(({ file, target }) => layerOf(file) < 0 || layerOf(target) > layerOf(file))).toEqual([])
})

test("what runs in a browser needs nothing of Node's", () => {
  const portable = /^(?:figure|executor\/(?!node)|learner|strings)/
  const needsNode = ({ target }) => target.startsWith('node:') || target.startsWith('executor/node')
  expect(imports.filter((entry) => portable.test(entry.file) && !entry.isType && needsNode(entry))).toEqual([])
})
