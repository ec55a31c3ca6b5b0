/** Scripts and style sheets for the browser: the name under `dist/browser/`, and its source. */
export const browserEntries: Record<string, string> = {
  'dev.js': 'build/server/client.ts',
  'page.js': 'build/theme/client/page.ts',
  'search.js': 'build/theme/client/search.ts',
  'not-found.js': 'build/theme/client/not-found.ts',
  'theme.css': 'build/theme/styles/theme.css',
  'math.css': 'build/theme/styles/math.css',
  'practice.css': 'build/theme/styles/practice.css',
}

/** What exported scripts and notebooks carry: the name under `dist/standalone/`, and its source. */
export const standaloneEntries: Record<string, string> = {
  'script.js': 'build/notebook/standalone/script.ts',
  'kernel.js': 'build/notebook/standalone/kernel.ts',
  'drawing.js': 'build/figure/drawing.ts',
}
