// Cold builds of projects that are large in one way, at two sizes a factor of ten apart.
import fs from 'node:fs'
import { cell, lesson } from '../support/markdown.mjs'
import { courseOf } from './lessons.mjs'
import { folderWith, medianOf, repository, shown } from './support.mjs'

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const only = (...blocks) => ({ 'lessons/a.md': lesson(...blocks) })
const importing = (line, value) => (count) =>
  courseOf(count, (n) => lesson('{{v}}', cell(line, `record('v', ${value(n)})`)))

const shapes = {
  cells: [
    500,
    (count) =>
      only(...times(count, (n) => `Step {{v${n}}}.\n\n${cell(`const v${n} = ${n}`, `record('v${n}', v${n})`)}`)),
  ],
  values: [
    5000,
    (count) =>
      only(
        cell(`for (let n = 0; n < ${count}; n++) record('v' + n, n / 7, '.2f')`),
        ...times(count, (n) => `It is {{v${n}}}.`),
      ),
  ],
  'points in a figure': [
    50_000,
    (count) =>
      only(
        cell(
          `figure('f', { marks: [Plot.dot(Array.from({ length: ${count} }, () => [Math.random(), Math.random()]))] }, { alt: 'Dots' })`,
        ),
      ),
  ],
  'MB of CSV': [
    50,
    (megabytes) => ({
      ...only(cell("record('rows', (await readCsv('a.csv')).length)")),
      'lessons/a.csv': `id,town,rain,sun\n${times(megabytes * 33_000, (n) => `${1e6 + n},Town ${1e3 + (n % 977)},${(10 + (n % 800) / 9).toFixed(3)},${100 + (n % 360)}.5`).join('\n')}`,
    }),
  ],
  'lessons that import a small package': [
    200,
    importing("import { distance } from 'fastest-levenshtein'", (n) => `distance('a', '${n}')`),
  ],
  'lessons that import all of D3': [200, importing("import * as d3 from 'd3'", (n) => `d3.sum([1, ${n}])`)],
}

for (const [name, [large, make]] of Object.entries(shapes).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  const results = [large / 10, large].map((size) => {
    const folder = folderWith(make(size))
    fs.symlinkSync(`${repository}/node_modules`, folder.at('node_modules'))
    const cold = medianOf(3, () => {
      folder.remove('site', 'snapshots', '.showwork')
      return folder.showwork('build')
    })
    return `${size}: ${shown(cold)} (unchanged ${shown(medianOf(3, () => folder.showwork('build')))})`
  })
  console.log(`${name}, ${results.join('; ')}`)
}
