// What is compiled for browsers and exports: each file's name in `dist/`, and its source.

// A build copies these by name, so their lists are in the package.
export { browserParts, libraryParts, notebookParts } from '../build/package/entries.ts'

/** Scripts that a page links to, in `dist/browser/`. */
export const browserScripts: Record<string, string> = {
  'page.js': 'build/theme/client/page.ts',
  'search.js': 'build/theme/client/search.ts',
  'previews.js': 'build/theme/previews/reach.ts',
  'preview.js': 'build/theme/previews/show.ts',
  'marks.js': 'build/theme/client/result-marks-page.ts',
  'landing.js': 'build/theme/client/landing/main.ts',
  'not-found.js': 'build/theme/client/not-found.ts',
  'wide-tables.js': 'build/theme/print/wide-tables-page.ts',
  'edition.js': 'build/theme/print/client.ts',
  'done.js': 'build/learner/page/done.ts',
  'work.js': 'build/learner/page/main.ts',
  'controls.js': 'build/learner/inputs/page.ts',
  'task.js': 'build/learner/homework/task-page.ts',
  'number-quiz.js': 'build/learner/homework/number-quiz-page.ts',
  'progress.js': 'build/learner/page/progress.ts',
}

/** In `dist/browser/`. Each is put in the cascade layer `showwork`, so that any rule of the author's wins. */
export const layeredStyles: Record<string, string> = {
  'theme.css': 'build/theme/styles/theme.css',
  'listing.css': 'build/theme/styles/listing.css',
  'search.css': 'build/theme/styles/search-results.css',
  'figure.css': 'build/theme/styles/figure.css',
  'book.css': 'build/theme/styles/book.css',
  'preview.css': 'build/theme/previews/preview.css',
  'pictures.css': 'build/theme/styles/pictures.css',
  'code-notes.css': 'build/theme/styles/code-notes.css',
  'languages.css': 'build/theme/styles/languages.css',
  'math.css': 'build/theme/styles/math.css',
  'sources.css': 'build/theme/styles/sources.css',
  'done.css': 'build/learner/styles/done.css',
  'wide-tables.css': 'build/theme/print/wide-tables.css',
  'edition.css': 'build/theme/print/edition.css',
  'work.css': 'build/learner/styles/work.css',
  'predict.css': 'build/learner/styles/predict.css',
  'controls.css': 'build/learner/styles/controls.css',
  'inputs.css': 'build/learner/styles/inputs.css',
  'task.css': 'build/learner/styles/task.css',
  'number-quiz.css': 'build/learner/styles/number-quiz.css',
  'progress.css': 'build/learner/styles/progress.css',
}

/** In `dist/browser/`. These say for themselves which of their rules are in the layer. */
export const plainStyles: Record<string, string> = { 'live.css': 'build/learner/styles/live.css' }

/** What `dev` adds to a page, in `dist/browser/`. No site has these, so their libraries are not among a site's licences. */
export const previewScript: [string, string] = ['dev.js', 'build/server/client/main.ts']
export const previewStyles: [string, string] = ['dev.css', 'build/server/client/preview.css']

/** What exported scripts and notebooks carry, in `dist/standalone/`. */
export const standaloneEntries: Record<string, string> = {
  'script.js': 'build/notebook/export/standalone/script.ts',
  'lessons.js': 'build/executor/values/lesson-module.ts',
  'kernel.js': 'build/notebook/export/standalone/kernel.ts',
  'drawing.js': 'build/figure/drawing.ts',
}
