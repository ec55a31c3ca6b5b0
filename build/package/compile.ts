// Compiles the source into dist/. Run by `npm run compile`, from the package's folder.
import { rmSync } from 'node:fs'
import { build } from 'esbuild'
import { browserEntries } from './entries.ts'

rmSync('dist', { recursive: true, force: true })
await Promise.all(
  Object.entries(browserEntries).map(([name, source]) =>
    build({ entryPoints: [source], outfile: `dist/browser/${name}`, bundle: true, minify: true, format: 'iife' }),
  ),
)
