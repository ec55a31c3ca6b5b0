import fs from 'node:fs'
import { expect, test } from 'vitest'
import { Project, repository } from '../support/project.ts'
import { lessonOf, typeErrors } from './typed.ts'

const data = `const rows = [1, 2, 3, 5].map((n) => ({ mass: n, height: n * n, sex: n > 2 ? 'f' : 'm' }))
const paths = ['a/b', 'a/c']`

const marks = [
  "Plot.rectY(rows, Plot.binX({ y: 'count' }, { x: 'mass', fill: 'sex' }))",
  "Plot.rectX(rows, Plot.binY({ x: 'count' }, { y: 'mass', fill: (d) => d.sex, inset: 0 }))",
  "Plot.dot(rows, Plot.bin({ r: 'count' }, { x: 'mass', y: 'height', stroke: 'sex' }))",
  "Plot.area(rows, Plot.binX({ x1: 'min', y1: 'min', y2: 'max' }, { x: 'mass', x1: 'mass', y: 'height' }))",
  "Plot.lineY(rows, Plot.mapY('cumsum', Plot.binX({ y: 'count' }, { x: 'mass', stroke: 'sex', curve: 'step' })))",
  "Plot.rectY(rows, { ...bins, stroke: 'white' })",
  'Plot.text(rows, last)',
  'Plot.barY(rows, grouped)',
  "Plot.barY(rows, Plot.groupX({ y: { label: 'n', reduceIndex: (index) => index.length } }, { x: 'sex' }))",
  "Plot.barY(rows, Plot.groupX({ y: 'count', title: ([first]) => first.sex }, { x: 'sex' }))",
  "Plot.barY(rows, { x: 'sex', y: 'mass', sort: { x: { value: 'data', reduce: ([first]) => first.mass } } })",
  "Plot.dot(rows, { x: 'mass', y: (d, i, all) => d.mass / all.length, ariaHidden: true })",
  "Plot.dotY(rows, { y: 'mass' }), Plot.axisY({ tickFormat: (d, i, all) => (i === all.length - 1 ? 'top' : d) })",
  'Plot.ruleY([0], { strokeDasharray: [2, 2] })',
  'Plot.text(paths, Plot.treeNode({ text: { node: (node) => node.depth } }))',
  'Plot.link(paths, Plot.treeLink({ strokeWidth: { link: (node, parent) => node.depth + parent.depth } }))',
]

test("calls in the styles of Plot's documentation draw, and pass", () => {
  const kept = `import * as d3 from 'd3'
const bins = Plot.binX({ y: 'count' }, { x: 'mass', fill: 'sex' })
const last = Plot.selectLast({ x: 'mass', text: 'sex', textAnchor: 'start' })
const grouped = Plot.groupX({ y: 'count' }, { x: 'sex', z: 'sex', order: ['f', 'm'], sort: { x: '-y', limit: [0, 2] } })
Plot.scale({ color: { type: 'linear', range: ['red', 'blue'], interpolate: d3.interpolateRgb.gamma(2.2) } })`
  const figures = marks.map((mark, index) => `figure('f${index}', { marks: [${mark}] }, { alt: 'A chart' })`)
  const project = new Project(lessonOf([data, `${kept}\nvoid 0`, ...figures]))
  fs.symlinkSync(`${repository}/node_modules`, project.path('node_modules'))
  project.build().succeeds(['check'])
})

test('mistakes in them fail', async () => {
  const mistakes = {
    "Plot.rectZ(rows, Plot.binX({ y: 'count' }, { x: 'mass' }))": "'rectZ' does not exist",
    "Plot.rectY(rows, Plot.binX({ y: 'cuont' }, { x: 'mass', fill: 'sex' }))": `Did you mean '"count"'?`,
    "Plot.rectY(rows, Plot.binX({ y: 'count' }, { x: 'mass', fil: 'sex' }))": "Did you mean to write 'fill'?",
    "Plot.rectY(rows, Plot.binX({ y: 'count' }, { x: 'mass', inset: 'wide' }))": "not assignable to type 'number'",
    "Plot.rectY(rows, Plot.binX({ y: 'count' }, 'mass'))": '"mass"',
    "Plot.lineY(rows, Plot.windowY(2, Plot.binX({ y: 'count' }, { x: 'mass', curve: 'wobbly' })))": '"wobbly"',
  }
  const files = Object.keys(mistakes).map((code, index) => [`lessons/l${index}.md`, lessonOf([data, code])])
  const errors = Object.values(await typeErrors(Object.fromEntries(files)))
  expect(errors.map(([first]) => first?.message)).toEqual(
    Object.values(mistakes).map((words) => expect.stringContaining(words)),
  )
})
