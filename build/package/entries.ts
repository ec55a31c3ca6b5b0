/** Scripts that an interactive page loads on demand, in `dist/browser/`, and their sources. */
export const browserParts: Record<string, string> = {
  'live.js': 'build/learner/live/main.ts',
  'saved.js': 'build/learner/live/saved.ts',
  'inputs.js': 'build/learner/inputs/main.ts',
  'figures.js': 'build/learner/live/figure-guard.ts',
  'captions.js': 'build/learner/live/captions/parser.ts',
  'formulas.js': 'build/learner/live/captions/formulas.ts',
  'editor.js': 'build/learner/editor/editor.ts',
  'engine.js': 'build/executor/worker/main.ts',
  'drawing.js': 'build/figure/drawing.ts',
  'compiler.js': 'build/executor/worker/compiler/compiler.ts',
  'sucrase.js': 'build/executor/worker/sucrase.ts',
  'notebook.js': 'build/learner/live/notebook.ts',
  'buffer.js': 'build/executor/worker/buffer.ts',
  'cached.js': 'build/executor/worker/cached/cached.ts',
}

export type LibraryName = 'svgo' | 'inspector' | 'markup' | 'selectors' | 'cssom' | 'geometry'

interface LibraryPart {
  /** The package that imports the libraries, if it is not ours. */
  user?: string
  /** The functions and classes that are taken from each. */
  libraries: Record<string, string>
}

/** Libraries that a worker gets only once a run calls one, in `dist/browser/`. */
export const libraryParts: Record<`${LibraryName}.js`, LibraryPart> = {
  'svgo.js': { libraries: { 'svgo/browser': 'optimize' } },
  'inspector.js': { libraries: { 'node-inspect-extracted': 'format' } },
  'markup.js': { user: 'linkedom', libraries: { htmlparser2: 'Parser' } },
  'selectors.js': { user: 'linkedom', libraries: { 'css-select': 'compile is' } },
  'cssom.js': { user: 'linkedom', libraries: { 'cssomnom/parse': 'parse' } },
  'geometry.js': {
    user: 'd3',
    libraries: {
      'd3-contour': 'contourDensity contours',
      'd3-delaunay': 'Delaunay',
      'd3-hierarchy': 'cluster stratify tree',
      'd3-geo': [
        'geoAlbers geoAlbersUsa geoAzimuthalEqualArea geoAzimuthalEquidistant geoCentroid geoClipRectangle',
        'geoConicConformal geoConicEqualArea geoConicEquidistant geoEqualEarth geoEquirectangular geoGnomonic',
        'geoGraticule10 geoMercator geoOrthographic geoPath geoStereographic geoStream geoTransform',
        'geoTransverseMercator',
      ].join(' '),
    },
  },
}

/** What a page puts into a learner's notebook: the name in `dist/browser/`, and that in `dist/standalone/`. */
export const notebookParts: Record<string, string> = {
  'notebook-kit.js': 'kernel.js',
  'notebook-drawing.js': 'drawing.js',
}
