/** Scripts and style sheets for the browser: the name under `dist/browser/`, and its source. */
export const browserEntries: Record<string, string> = {
  'dev.js': 'build/server/client.ts',
  'page.js': 'build/theme/client/page.ts',
  'search.js': 'build/theme/client/search.ts',
  'not-found.js': 'build/theme/client/not-found.ts',
  'theme.css': 'build/theme/styles/theme.css',
  'listing.css': 'build/theme/styles/listing.css',
  'search.css': 'build/theme/styles/search-results.css',
  'done.js': 'build/learner/page/done.ts',
  'done.css': 'build/learner/styles/footer.css',
  'math.css': 'build/theme/styles/math.css',
  'work.js': 'build/learner/page/main.ts',
  'work.css': 'build/learner/styles/work.css',
  'progress.js': 'build/learner/page/progress.ts',
  'progress.css': 'build/learner/styles/progress.css',
  'live.css': 'build/learner/styles/live.css',
}

/** What exported scripts and notebooks carry: the name under `dist/standalone/`, and its source. */
export const standaloneEntries: Record<string, string> = {
  'script.js': 'build/notebook/export/standalone/script.ts',
  'kernel.js': 'build/notebook/export/standalone/kernel.ts',
  'drawing.js': 'build/figure/drawing.ts',
}

/** Scripts that an interactive page loads on demand. `browser-parts.ts` gives them their form. */
export const browserParts: Record<string, string> = {
  'live.js': 'build/learner/live/main.ts',
  'figures.js': 'build/learner/live/guard.ts',
  'editor.js': 'build/learner/editor/editor.ts',
  'engine.js': 'build/executor/worker/main.ts',
  'drawing.js': 'build/figure/drawing.ts',
  'sucrase.js': 'build/executor/worker/sucrase.ts',
  'notebook.js': 'build/learner/live/notebook.ts',
  'buffer.js': 'build/executor/worker/buffer.ts',
  'svgo.js': 'build/executor/worker/svgo.ts',
}

/** The standalone entries that a page puts into a learner's notebook, by their names under `dist/browser/`. */
export const notebookParts: Record<string, string> = {
  'notebook-kit.js': 'kernel.js',
  'notebook-drawing.js': 'drawing.js',
}
