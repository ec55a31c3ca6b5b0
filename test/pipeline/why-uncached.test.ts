import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const remedy = "; to keep that cell's results, start it with `//| cache: true`"
const uncached = (project) => JSON.parse(project.succeeds(['build', '--json']).stdout).uncached

test('the reason names the line, the package or helper, and a remedy that works', () => {
  const served = {
    called: [["import { lap } from 'laps'", 'void lap()'], 'reads the clock in laps at lessons/called.md:3'],
    imported: [['void 0', "import 'stopwatch'"], 'reads the clock while importing stopwatch at lessons/imported.md:3'],
    awaited: [
      ["import { later } from 'laps'", 'void await later()'],
      'reads the clock in laps at lessons/awaited.md:3',
    ],
    helped: [
      ["import { draw } from './_draw.ts'", 'void draw()'],
      'uses true randomness at lessons/_draw.ts:2, reached from lessons/helped.md:3',
    ],
  }
  const project = new Project({
    ...Object.fromEntries(Object.entries(served).map(([name, [lines]]) => [`lessons/${name}.md`, cell(...lines)])),
    'lessons/spawns.md': lesson('# A', cell("import { execSync } from 'node:child_process'", "void execSync('echo')")),
    'lessons/_draw.ts': 'export function draw() {\n  return crypto.randomUUID()\n}',
    'node_modules/laps/index.js':
      "exports.lap = () => require('now')()\nexports.later = () => new Promise((done) => setTimeout(() => done(Date.now())))",
    'node_modules/now/index.js': 'module.exports = () => Date.now()',
    'node_modules/stopwatch/index.js': 'module.exports = Date.now()',
  })
  const unserved = { 'lessons/spawns.md': 'starts a process at lessons/spawns.md:5' }
  const reasons = Object.entries(served).map(([name, [, reason]]) => [`lessons/${name}.md`, reason + remedy])
  expect(uncached(project)).toEqual({ ...Object.fromEntries(reasons), ...unserved })

  for (const name of Object.keys(served)) project.replace(`lessons/${name}.md`, '```ts\n', '```ts\n//| cache: true\n')
  expect(uncached(project)).toEqual(unserved)
})
