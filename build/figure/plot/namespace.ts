// The `Plot` that cells see: all of Observable Plot, with marks and transforms wrapped, and `plot`, `legend` and `scale` replaced.
import * as Library from '@observablehq/plot'
import { drawPixels, refusedElement } from '../svg/guard.ts'
import { plot } from './plot.ts'
import { refuseRaster, wrappedAxes, wrappedMarks, wrappedTransforms } from './wrappers.ts'

export * from '@observablehq/plot'
export { legend, plot, scale } from './plot.ts'

export const raster: typeof Library.raster = refuseRaster
export const image: typeof Library.image = () => {
  throw refusedElement('image', drawPixels)
}

// biome-ignore format: a name a line would fill two screens
export const {
  area, areaX, areaY, arrow, auto, barX, barY, bollingerX, bollingerY, boxX, boxY, cell, cellX, cellY, circle, cluster,
  contour, crosshair, crosshairX, crosshairY, delaunayLink, delaunayMesh, density, differenceX, differenceY, dot, dotX,
  dotY, geo, hexagon, hull, line, lineX, lineY, linearRegressionX, linearRegressionY, link, rect, rectX, rectY, ruleX,
  ruleY, spike, text, textX, textY, tickX, tickY, tip, tree, vector, vectorX, vectorY, voronoi, voronoiMesh, waffleX,
  waffleY,
} = wrappedMarks()

export const { axisFx, axisFy, axisX, axisY } = wrappedAxes()

// biome-ignore format: as above
export const {
  bin, binX, binY, bollinger, centroid, dodgeX, dodgeY, filter, geoCentroid, group, groupX, groupY, groupZ, hexbin,
  initializer, map, mapX, mapY, normalizeX, normalizeY, pointer, pointerX, pointerY, reverse, select, selectFirst,
  selectLast, selectMaxX, selectMaxY, selectMinX, selectMinY, shiftX, shiftY, shuffle, sort, stackX, stackX1, stackX2,
  stackY, stackY1, stackY2, transform, treeLink, treeNode, window, windowX, windowY,
} = wrappedTransforms()

// Compound marks take their `plot` from here too.
Library.Mark.prototype.plot = function (this: Library.Markish, options = {}) {
  return plot({ ...options, marks: [...(options.marks ?? []), this] })
}
