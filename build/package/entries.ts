/** Scripts that an interactive page loads on demand, in `dist/browser/`, and their sources. */
export const browserParts: Record<string, string> = {
  'live.js': 'build/learner/live/main.ts',
  'saved.js': 'build/learner/live/saved.ts',
  'inputs.js': 'build/learner/inputs/main.ts',
  'figures.js': 'build/learner/live/figure-guard.ts',
  'editor.js': 'build/learner/editor/editor.ts',
  'engine.js': 'build/executor/worker/main.ts',
  'drawing.js': 'build/figure/drawing.ts',
  'sucrase.js': 'build/executor/worker/sucrase.ts',
  'notebook.js': 'build/learner/live/notebook.ts',
  'buffer.js': 'build/executor/worker/buffer.ts',
  'cached.js': 'build/executor/worker/cached.ts',
  'svgo.js': 'build/executor/worker/svgo.ts',
}

/** What a page puts into a learner's notebook: the name in `dist/browser/`, and that in `dist/standalone/`. */
export const notebookParts: Record<string, string> = {
  'notebook-kit.js': 'kernel.js',
  'notebook-drawing.js': 'drawing.js',
}
