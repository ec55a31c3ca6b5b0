import * as d3 from 'd3'
import { createSvg } from './plot/dom.ts'
import * as Plot from './plot/namespace.ts'

const svg = createSvg()
const page = svg.ownerDocument
const nodes = [page, page.documentElement, svg, page.createTextNode(''), page.createAttribute('x')]
const parts = [svg.style, svg.classList, svg.dataset, svg.childNodes, svg.attributes]

/**
 * Library objects that a lesson reaches only through calls, such as a drawn plot's prototypes. A change to one would
 * show in the figures of later lessons, so a runner compares them after each lesson before it is reused.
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

const done = new Set<object>([Object, Array, Map, Set, Function].map(({ prototype }) => prototype))

/** Methods are most of what is reachable, and nobody has cause to change one. Frozen, they need no comparing. */
function freezeMethods(prototype: object | null): void {
  if (prototype === null || done.has(prototype)) return
  done.add(prototype)
  for (const key of Reflect.ownKeys(prototype).filter((key) => key !== 'constructor')) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(prototype, key) as PropertyDescriptor
    const methods = [value, get, set].filter((part) => typeof part === 'function' && !isNative(part))
    for (const method of methods) Object.freeze(Object.freeze(method).prototype)
  }
  freezeMethods(Object.getPrototypeOf(prototype))
}

function isNative(method: () => unknown): boolean {
  return String(method).endsWith('{ [native code] }')
}

for (const node of [...nodes, ...parts]) freezeMethods(Object.getPrototypeOf(node))
for (const shared of sharedObjects) if (typeof shared === 'function') freezeMethods(shared.prototype ?? null)
