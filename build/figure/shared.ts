import * as d3 from 'd3'
import { createSvg } from './plot/dom.ts'
import * as Plot from './plot/namespace.ts'

const svg = createSvg()
const page = svg.ownerDocument
const nodes = [page, page.documentElement, svg, page.createTextNode(''), page.createAttribute('x')]
const parts = [svg.style, svg.classList, svg.dataset, svg.childNodes, svg.attributes]

/**
 * Library objects that a lesson reaches only through calls, such as a drawn plot's prototypes. A change to one would
 * show in the figures of later lessons, so whoever runs lessons in turn watches them.
 */
export const sharedObjects: object[] = [
  ...Object.values(Plot).filter((value): value is Exclude<typeof value, string> => typeof value !== 'string'),
  ...[...nodes, ...parts].map((node) => Object.getPrototypeOf(node)),
  d3.InternMap,
  d3.InternSet,
  d3.selection,
  d3.color,
  d3.symbolsFill,
  d3.symbolsStroke,
  [d3.schemeAccent, d3.schemeCategory10, d3.schemeDark2, d3.schemeObservable10, d3.schemePaired, d3.schemePastel1],
  [d3.schemePastel2, d3.schemeSet1, d3.schemeSet2, d3.schemeSet3, d3.schemeTableau10],
  [d3.utcSecond, d3.utcMinute, d3.utcHour, d3.unixDay, d3.utcWeek, d3.utcMonth, d3.utcYear],
  [d3.timeMinute, d3.timeHour, d3.timeDay, d3.timeWeek, d3.timeMonth, d3.timeYear],
]
