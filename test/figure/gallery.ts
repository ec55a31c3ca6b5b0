import { Plot } from '../../build/figure/drawing.ts'

const count = (n) => Array.from({ length: n }, (_, i) => i)
const noise = (i) => (Math.abs(Math.sin(i * 12.9898) * 43758.5453) % 1) * 2 - 1
const kinds = ['Adelie', 'Chinstrap', 'Gentoo']
const birds = count(150).map((i) => ({
  kind: kinds[i % 3],
  sex: i % 2 ? 'female' : 'male',
  mass: 3600 + (i % 3) * 600 + 500 * (noise(i) + noise(i + 900)),
  wing: 190 + (i % 3) * 12 + 9 * noise(i + 300),
}))
const growth = count(40).map((t) => ({ t, y: 1000 * 1.03 ** t, gain: 6 / (t + 1) - 0.4 }))
const grid = count(48).map((i) => ({
  hour: i % 12,
  day: ['Mon', 'Tue', 'Wed', 'Thu'][(i / 12) | 0],
  load: noise(i) * 9,
}))
const days = count(200).map((i) => ({
  date: new Date(Date.UTC(2020, 0, 1 + i * 3)),
  price: 2e6 + 9e3 * i + 2e5 * noise(i),
}))
const names = [
  'United Kingdom of Great Britain and Northern Ireland',
  'Chad',
  'Papua New Guinea',
  'भारत गणराज्य',
  '中华人民共和国',
]
const places = names.map((name, i) => ({ name, size: 12000 * (i + 1) }))
const months = 'January February March April May June July August September October November December'.split(' ')

/** Many kinds of chart, none of them tuned. */
export const gallery = {
  line: () => ({ marks: [Plot.lineY(growth, { x: 't', y: 'y', tip: true })] }),
  bars: () => ({ marks: [Plot.barY(growth, { x: 't', y: 'gain' }), Plot.ruleY([0])] }),
  dashes: () => ({
    title: 'Two worlds, and a title that is long enough to need a second line',
    subtitle: 'Accuracy by rule',
    caption: 'Made-up data',
    y: { percent: true, label: 'Accuracy (%)' },
    marks: [
      Plot.lineY(growth, { x: 't', y: (d) => d.y / 4000, stroke: () => 'fixed spammer' }),
      Plot.lineY(growth, { x: 't', y: (d) => d.t / 50, stroke: () => 'adapting spammer', strokeDasharray: '6 5' }),
      Plot.text([[39, 0.78]], { text: () => 'past the edge', textAnchor: 'start', dx: 6 }),
    ],
  }),
  scatter: () => ({ marks: [Plot.dot(birds, { x: 'mass', y: 'wing', stroke: 'kind', symbol: 'kind' })] }),
  histogram: () => ({
    marks: [Plot.rectY(birds, Plot.binX({ y2: 'count' }, { x: 'mass', fill: 'kind', fillOpacity: 0.55 }))],
  }),
  longNames: () => ({ marks: [Plot.barX(places, { x: 'size', y: 'name', sort: { y: '-x' } })] }),
  turned: () => ({ marks: [Plot.barY(months, { x: (d) => d, y: (d) => d.length })], x: { label: 'Month' } }),
  wrapped: () => ({
    marks: [Plot.barY(['Do nothing at all', 'Keyword rules', 'Naive Bayes', 'A person'], { x: (d) => d, y: 'length' })],
  }),
  heat: () => ({
    marks: [
      Plot.cell(grid, { x: 'hour', y: 'day', fill: 'load' }),
      Plot.text(grid, { x: 'hour', y: 'day', text: (d) => d.load.toFixed(0) }),
    ],
  }),
  diverging: () => ({ color: { pivot: 0 }, marks: [Plot.cell(grid, { x: 'hour', y: 'day', fill: 'load' })] }),
  scheme: () => ({
    color: { type: 'quantile', n: 5, scheme: 'greys' },
    marks: [Plot.cell(grid, { x: 'hour', y: 'day', fill: 'load' })],
  }),
  dates: () => ({
    marks: [Plot.areaY(days, { x: 'date', y: 'price', fillOpacity: 0.3 }), Plot.lineY(days, { x: 'date', y: 'price' })],
  }),
  facets: () => ({
    marks: [Plot.frame(), Plot.dot(birds, { x: 'mass', y: 'wing', fx: 'kind', fy: 'sex', fill: 'wing' })],
  }),
  grouped: () => ({
    x: { axis: null },
    marks: [Plot.barY(birds, Plot.groupX({ y: 'mean' }, { fx: 'kind', x: 'sex', y: 'mass', fill: 'sex' }))],
  }),
  box: () => Plot.boxX(birds, { x: 'mass', y: 'kind' }).plot(),
  log: () => ({
    x: { type: 'log' },
    y: { type: 'log' },
    marks: [Plot.line(count(20), { x: (i) => 2 ** i, y: (i) => 3 ** -i, marker: true })],
  }),
  hexagons: () => ({ marks: [Plot.dot(birds, Plot.hexbin({ fill: 'count' }, { x: 'mass', y: 'wing' }))] }),
  pixels: () => ({
    width: 200,
    aspectRatio: 1,
    axis: null,
    opacity: { legend: true, label: 'Ink' },
    marks: [Plot.cell(count(64), { x: (i) => i % 8, y: (i) => i >> 3, fillOpacity: (i) => 8 + 8 * noise(i) })],
  }),
  eight: () => ({
    marks: [
      Plot.lineY(count(80), {
        x: (i) => i >> 3,
        y: (i) => (i % 8) + noise(i) / 2,
        stroke: (i) => `Series ${1 + (i % 8)}`,
      }),
    ],
  }),
  ownAxes: () => ({
    marks: [
      Plot.axisY({ anchor: 'right', label: 'Price' }),
      Plot.axisX({ label: 'Day' }),
      Plot.lineY(days, { y: 'price', clip: true }),
    ],
  }),
  auto: () => Plot.auto(birds, { x: 'mass', y: 'count' }).plot(),
  swarm: () => ({ marks: [Plot.dot(birds, Plot.dodgeY({ x: 'mass', fill: 'sex' }))] }),
  tree: () => ({
    axis: null,
    height: 160,
    marks: [Plot.tree(['animal/bird/penguin', 'animal/bird/albatross', 'animal/fish'])],
  }),
  contours: () => ({
    marks: [
      Plot.density(birds, { x: 'mass', y: 'wing', fill: 'density' }),
      Plot.linearRegressionY(birds, { x: 'mass', y: 'wing' }),
    ],
  }),
  waffle: () => ({ marks: [Plot.waffleY([20, 35, 12], { fill: (_, i) => kinds[i], x: (_, i) => kinds[i] })] }),
  legend: () => Plot.legend({ color: { domain: [0, 1e6], range: ['white', 'var(--series-3)'], label: 'People' } }),
  drawing: () =>
    `<svg viewBox="0 0 300 80"><style>.box { fill: white; stroke: black } text { text-anchor: middle }</style>
      <rect class="box" x="10" y="10" width="100" height="60"/><text x="60" y="45">Rules</text>
      <circle cx="220" cy="40" r="30" fill="var(--series-2)"/></svg>`,
}
