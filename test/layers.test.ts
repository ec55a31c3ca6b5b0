import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { repository } from './support/project.ts'

const source = path.join(repository, 'build')
const architecture = fs.readFileSync(path.join(repository, 'docs/architecture.md'), 'utf8')
const table = architecture.split('## Folders')[1].split('\n## ')[0]
const rows = [...table.matchAll(/^\| (`.*?) \|/gm)].map(([, names]) => names.match(/[\w.]+/g))
const layerOf = (file) => rows.findIndex((names) => names.includes(file.split('/')[0]))

const files = fs.readdirSync(source, { recursive: true }).filter((file) => file.endsWith('.ts'))
const imports = files.flatMap((file) => {
  const statements = fs
    .readFileSync(path.join(source, file), 'utf8')
    .matchAll(/^(?:import|export)( type)? [^'=]*'(.*)'$|\bimport\('(\.[^']*)'\)/gm)
  return [...statements].map(([, isType, named, dynamic]) => {
    const specifier = named ?? dynamic
    const isOwn = specifier.startsWith('.')
    return { file, isType, isOwn, target: isOwn ? path.join(path.dirname(file), specifier) : specifier }
  })
})
const own = imports.filter(({ isOwn, target }) => isOwn && target !== '../package.json')

/** One cycle for each import that closes one, as the files on it. */
function cyclesIn(edges) {
  const cycles = []
  const done = new Set()
  function visit(file, trail) {
    if (trail.includes(file)) cycles.push(trail.slice(trail.indexOf(file)))
    else if (!done.has(file)) {
      for (const { target } of edges.filter((edge) => edge.file === file)) visit(target, [...trail, file])
      done.add(file)
    }
  }
  for (const { file } of edges) visit(file, [])
  return cycles
}

test('a folder imports only from those above it in the architecture page', () => {
  expect(own.length).toBeGreaterThan(500)
  const isAllowed = ({ file, target }) => layerOf(target) >= 0 && layerOf(target) <= layerOf(file)
  expect(own.filter((edge) => !isAllowed(edge)).map(({ file, target }) => `${file} → ${target}`)).toEqual([])
})

test('no files import each other in a cycle, even for types', () => {
  expect(cyclesIn(own).map((cycle) => cycle.join(' → '))).toEqual([])
  const backwards = { file: 'shared/diagnostic.ts', target: 'shared/command-error.ts' }
  expect(cyclesIn([backwards, ...own])).toEqual([['shared/diagnostic.ts', 'shared/command-error.ts']])
})

test("what runs in a browser needs nothing of Node's, at any depth", () => {
  const reached = new Set(
    files.filter((file) => /^(?:figure|executor\/(?!node)|learner|strings|theme\/client)/.test(file)),
  )
  const values = imports.filter(({ isType }) => !isType)
  for (const file of reached) for (const each of values) if (each.file === file && each.isOwn) reached.add(each.target)
  expect(values.filter(({ file, target }) => reached.has(file) && target.startsWith('node:'))).toEqual([])
})

test('every file and folder that the architecture page names exists', () => {
  const named = [...architecture.matchAll(/`([\w./-]+(?:\.ts|\.mjs|\.css|\.json|\/))`/g)].map(([, name]) => name)
  const generated = ['dist/', 'site/', '.showwork/']
  const paths = ['build', 'scripts', 'test', 'snapshots'].flatMap((top) =>
    ['', ...fs.readdirSync(path.join(repository, top), { recursive: true })].map((file) => path.join('/', top, file)),
  )
  const exists = (name) => paths.some((file) => file.endsWith(`/${name.replace(/\/$/, '')}`))
  expect(named.length).toBeGreaterThan(50)
  expect(named.filter((name) => !generated.includes(name) && !exists(name))).toEqual([])
})
