import { Plot } from '../../build/figure/drawing.ts'

const rows = Array.from({ length: 40 }, (_, i) => ({ i, x: (i * 7) % 23, y: (i * i) % 31, kind: 'abc'[i % 3] }))
const xy = { x: 'x', y: 'y' }
const series = { x: 'i', y: 'y' }
const land = JSON.parse('{ "type": "Polygon", "coordinates": [[[-110, 30], [-100, 45], [-80, 35], [-110, 30]]] }')
const paths = ['a/b/c', 'a/b/d', 'a/e']
const field = { x1: 0, y1: 0, x2: 9, y2: 9, width: 20, height: 20 }
const edited = (edit) => () => {
  const svg = Plot.dot(rows, xy).plot()
  edit(svg)
  return svg
}
const each = (names, make) => Object.fromEntries(names.split(' ').map((name) => [name, () => make(name)]))

/** Beyond the gallery: the rest of Plot and of the DOM, by the library part that each needs in a browser. */
export const samples = {
  none: {
    ...each('area rect link arrow', (name) => Plot[name](rows, { x1: 'x', y1: 'y', x2: 'i', y2: 'x' })),
    ...each('circle hexagon vector spike tip crosshair', (name) => [Plot.frame(), Plot[name](rows, xy)]),
    ...each('bollingerY differenceY', (name) => Plot[name](rows, { ...series, n: 5 })),
    ...each('normalizeY stackY selectLast reverse', (name) => Plot.dot(rows, Plot[name](series))),
    window: () => Plot.lineY(rows, Plot.windowY(5, { ...series, curve: 'catmull-rom', marker: 'arrow' })),
    ticks: () => [Plot.tickX(rows, { x: 'x', y: 'kind', title: (row) => `<${row.kind}> & "more"\n` }), Plot.gridX()],
    hexgrid: () => [Plot.hexgrid(), Plot.dot(rows, { ...xy, fill: 'y' })],
    spaces: () => Plot.text([' two  spaces\nand a line'], { frameAnchor: 'middle' }),
    labelledCells: () => ({
      color: { scheme: 'viridis' },
      marks: [Plot.cell(rows, { ...xy, fill: 'i' }), Plot.text(rows, { ...xy, text: 'kind', fill: 'white' })],
    }),
    many: () =>
      Plot.dot({ length: 1500 }, { x: (_, i) => i % 97, y: (_, i) => i % 89, title: (_, i) => i, clip: true }),
    styled: edited((svg) => svg.querySelector('circle').style.setProperty('fill', 'var(--series-2)')),
  },
  geometry: {
    ...each(
      'albers-usa albers azimuthal-equal-area azimuthal-equidistant conic-conformal conic-equal-area conic-equidistant equal-earth equirectangular gnomonic identity reflect-y mercator orthographic stereographic transverse-mercator',
      (type) => ({ projection: { type, domain: land }, marks: [Plot.geo(land), Plot.dot([[-100, 40]])] }),
    ),
    ...each('delaunayLink delaunayMesh hull voronoi voronoiMesh density', (name) => Plot[name](rows, xy)),
    ...each('centroid geoCentroid', (name) => Plot.dot([land], Plot[name]())),
    ...each('tree cluster', (name) => Plot[name](paths)),
    globe: () => ({ projection: 'orthographic', marks: [Plot.sphere(), Plot.graticule({ clip: 'sphere' })] }),
    contour: () => Plot.contour({ ...field, fill: (x, y) => x * y }),
    interpolated: () => Plot.contour(rows, { ...xy, fill: 'i', pixelSize: 20, interpolate: 'barycentric' }),
  },
  selectors: {
    selected: edited((svg) => svg.querySelector('[aria-label="dot"] > :nth-child(2)').closest('g[fill]').remove()),
    matched: edited((svg) => svg.setAttribute('opacity', svg.matches('svg[width]') ? 0.5 : 1)),
  },
  markup: {
    parsed: edited((svg) => {
      svg.lastElementChild.innerHTML = '<text x="50" y="50">&alpha; &lt; &frac12;</text>'
    }),
  },
  cssom: {
    sheet: edited((svg) => {
      const style = Object.assign(svg.ownerDocument.createElement('style'), { textContent: 'a { opacity: 0.5 }' })
      svg.setAttribute('opacity', style.sheet.cssRules[0].style.getPropertyValue('opacity'))
    }),
  },
  svgo: {
    authored: () =>
      `<svg viewBox="0 0 9 9" preserveAspectRatio="none"><linearGradient id="g" gradientUnits="userSpaceOnUse"/>
        <mask id="m"><rect width="4" height="4" fill="white"/></mask><title>A &amp; B</title>
        <g transform="scale(0.001)" mask="url(#m)">${'<circle r="1.234567" fill="url(#g)"/>'.repeat(300)}</g>
        <text xml:space="preserve">a <tspan>b</tspan><animate attributeName="fill" values="black;white"/></text></svg>`,
  },
}
