/** What kind of error or warning a diagnostic is. */
export type Code = ReadCode | RunCode | PageCode | ProjectCode

/** From parsing. `not-hidden` is an attempt to hide something that would have no effect. */
type ReadCode =
  | 'front-matter'
  | 'block'
  | 'fence'
  | 'cell-option'
  | 'code-note'
  | 'exercise'
  | 'quiz'
  | 'language-mark'
  | 'comment'
  | 'unclosed-comment'
  | 'unclosed-formula'
  | 'html-nesting'
  | 'swallowed-cell'
  | 'swallowed-by-html'
  | 'not-hidden'
  | 'fence-not-hidden'
  | 'placeholder-in-attribute'
  | 'placeholder-in-url'
  | 'plugin'
  | 'limit'

export type RunCode =
  // From the compiler. `needs-compiler`: in a browser, an edited cell has syntax that only esbuild can compile.
  | 'syntax-error'
  | 'needs-compiler'
  // Thrown by a cell. `foreign-name` is an undefined name that other environments have, such as `require` or `print`.
  | 'undefined-name'
  | 'foreign-name'
  | 'used-before-declaration'
  | 'assigned-constant'
  | 'missing-value'
  | 'missing-await'
  | 'not-a-function'
  | 'stack-overflow'
  | 'missing-file'
  | 'too-much-output'
  | 'user-error'
  | 'uncaught-error'
  // Errors that let the run go on.
  | 'false-claim'
  | 'did-not-throw'
  // Warnings.
  | 'figure'
  | 'unshown-drawing'
  | 'pending-promise'
  // From the command, about a runner.
  | 'timeout'
  | 'out-of-memory'
  | 'runner-ended'
  | 'module-loaded-twice'
  // About results that are stored for later.
  | 'cached-cell'
  | 'lesson-import'
  | 'import-cycle'

/** From joining and rendering. */
type PageCode =
  | 'unknown-key'
  | 'quoted-lesson'
  | 'bad-format'
  | 'stray-braces'
  | 'unknown-figure'
  | 'figure-reference'
  | 'figure-placed-twice'
  | 'missing-alt'
  | 'formula'
  | 'equation-label'
  | 'prediction'
  | 'uncited-footnote'
  | 'duplicate-id'
  | 'broken-anchor'
  | 'broken-figure-anchor'
  | 'needs-node'
  | 'private-file'

/** From linking and writing, and from the commands. */
type ProjectCode =
  | 'config'
  | 'lessons-folder'
  | 'broken-link'
  | 'asset'
  | 'style-sheet'
  | 'draft'
  | 'path-clash'
  | 'cannot-read'
  | 'cannot-write'
  | 'input-keeps-changing'
  | 'type-error'
  | 'snapshot-differs'
  | 'other-seed'
  | 'git'
  | 'notebook'
