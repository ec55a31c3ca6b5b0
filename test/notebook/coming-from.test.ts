import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { Project, repository } from '../support/project.ts'
import { fence } from './support.ts'

test("each of the manual's counterparts of a matplotlib call draws, without a warning", () => {
  const manual = fs.readFileSync(path.join(repository, 'docs/coming-from.md'), 'utf8')
  const entries = [...manual.slice(manual.indexOf('### matplotlib')).matchAll(/\| `([^`]+)` \|$/gm)].map(
    ([, code]) => code,
  )
  const sources = entries.map((code) =>
    code.startsWith('Plot.') ? `marks: [${code}]` : `${code}, marks: [Plot.dotY(ys)]`,
  )
  const project = new Project(
    fence(
      'ts',
      'const ys = [0.1, 0.5, 0.4, 0.9]',
      "const rows = ys.map((y, x) => ({ x, y, name: `n${x}`, series: x < 2 ? 'a' : 'b', low: y / 2, high: y, row: x >> 1, column: x % 2 }))",
      ...sources.map((source, index) => `figure('f${index}', { ${source} }, { alt: 'A chart' })`),
    ),
  )
  expect(project.succeeds(['build', '--quiet']).stderr).toBe('')
  expect(Object.keys(project.files('snapshots')).filter((file) => file.endsWith('.svg'))).toHaveLength(16)
})
