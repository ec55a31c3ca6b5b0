import { spawnSync } from 'node:child_process'
import { expect } from 'vitest'
import { fence, lesson as paragraphs } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

export { fence, paragraphs }

/** A picture of one pixel. */
export const png = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

export const markdown = (source, more = {}) => ({ cell_type: 'markdown', metadata: {}, source, ...more })
export const code = (source, more = {}) => ({ cell_type: 'code', metadata: {}, outputs: [], source, ...more })
export const printed = (text) => ({ output_type: 'stream', name: 'stdout', text })
export const sourceOf = (cell) => [cell.source].flat().join('')

export function notebook(language, cells, metadata = {}) {
  return JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: { kernelspec: { language }, ...metadata }, cells })
}

/** Imports `a.ipynb` into a project that has `files`. */
export function imported(text, files = {}) {
  const project = new Project({ 'a.ipynb': text, ...files })
  const { stdout } = project.succeeds(['import', 'a.ipynb'])
  return { project, report: stdout, lesson: project.read('lessons/a.md') }
}

export function exportedNotebook(project, file = 'lessons/a.md') {
  project.succeeds(['export', file, '--to', 'ipynb', '--out', 'out.ipynb'])
  return JSON.parse(project.read('out.ipynb'))
}

/** Exports a script, and runs it in an empty folder in another time zone and locale. */
export function runScript(project, file = 'lessons/a.md') {
  const elsewhere = new Project({})
  project.succeeds(['export', file, '--to', 'script', '--out', elsewhere.path('a.mjs')])
  const env = { TZ: 'Asia/Kathmandu', LC_ALL: 'de_DE.UTF-8' }
  const result = spawnSync(process.execPath, ['a.mjs'], { cwd: elsewhere.root, env, encoding: 'utf8' })
  expect(result.status, result.stderr).toBe(0)
  return { elsewhere, stdout: result.stdout, script: elsewhere.read('a.mjs') }
}

/** What readers see of a page. */
export function visibleText(html) {
  const entities = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&#123;': '{' }
  return html.replace(/<[^>]*>/g, '').replace(/&[#\w]+;/g, (entity) => entities[entity] ?? entity)
}

/** A lesson that leans on all that differs between a build and other places. */
export const demanding = {
  'lessons/course/a.md': paragraphs(
    '---\ninteractive: false\n---',
    '# Demanding',
    'There are {{rows}} rows, summing to {{sum}} ({{sum:.1f}}). See @fig-bars.',
    '![A dot](pictures/dot.png)',
    fence(
      'ts',
      "import { type Row, total, counter, count } from './helper.ts'",
      "import type { Extra } from './types.ts'",
      "import settings from './settings.json' with { type: 'json' }",
      "import shout, * as loud from 'shout'",
      "import { readFileSync, readdirSync } from 'node:fs'",
      "const rows = await readCsv<Row>('data.csv')",
      "record('rows', rows.length)",
      "record('sum', await total(), ',')",
      "record('greeting', shout(settings.word) + typeof loud.default)",
      "record('bytes', readFileSync('data.csv').length)",
      "record('listed', readdirSync('many').join())",
      "record('own', readFileSync(`${import.meta.dirname}/settings.json`).length)",
      'count()',
    ),
    fence(
      'ts',
      '// hide',
      'const size = 2',
      'class Shape { sides = 3 }',
      'function twice() { return size * 2 }',
      'const Set = [1, 2]',
      'const Map = 3',
      'const rng = 4',
      "figure('bars', { marks: [Plot.barY(rows, { x: 'name', y: 'n' })] }, { caption: 'Of {{rows}} rows' })",
    ),
    '::figure[bars]',
    fence(
      'ts',
      'let size = 5',
      'size++',
      'function Shape() { return 4 }',
      'enum Kind { A, B }',
      'namespace Space { export const x = 7 }',
      'export const text = `a\n\n\n\nb`',
      "record('mixed', [twice(), Shape(), Kind.B, Space.x, text.length, Set.length, Map, rng].join())",
      "record('day', new Date(2020, 0, 1).toISOString() + new Date(0).toLocaleString())",
      "record('number', (1234.5).toLocaleString() + new Intl.NumberFormat().format(0.5) + ['ä', 'z'].sort((a, b) => a.localeCompare(b)))",
      "record('random', Math.random())",
      "table(rows, { caption: 'Rows' })",
    ),
    fence('ts', '//| error: true', 'const fixed = 1', 'fixed = 2'),
    fence('ts', 'const size = 10', "record('last', twice())"),
  ),
  'lessons/course/helper.ts': paragraphs(
    "import { readCsv } from 'showwork'",
    'export interface Row { name: string; n: number }',
    'export let counter = 0',
    'export const count = () => void counter++',
    "export const total = async () => (await readCsv<Row>('data.csv')).reduce((sum, row) => sum + row.n, 0)",
  ),
  'lessons/course/types.ts': 'export type Extra = string\n',
  'lessons/course/settings.json': '{ "word": "hello" }',
  'lessons/course/data.csv': 'name;n\na;1000\nb;234\n',
  'lessons/course/many/one.txt': 'unread',
  'lessons/course/pictures/dot.png': Buffer.from(png, 'base64'),
  'node_modules/shout/package.json': '{ "name": "shout" }',
  'node_modules/shout/index.js': 'sloppy = (text) => text.toUpperCase()\nmodule.exports = sloppy',
}

export const valueLines = (values) => Object.entries(values).map(([key, text]) => `${key} = ${text}`)
