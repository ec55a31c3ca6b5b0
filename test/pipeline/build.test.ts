import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { cell, lesson } from '../support/markdown.ts'
import { Project, repository } from '../support/project.ts'

function inProgram(project, body) {
  const api = pathToFileURL(path.join(repository, 'dist/index.js'))
  project.write('program.mjs', `import { build } from '${api}'\nconsole.log(JSON.stringify(await (${body})()))`)
  return JSON.parse(execFileSync(process.execPath, ['program.mjs'], { cwd: project.root, encoding: 'utf8' }))
}

test("`build()` sets no V8 flag in its caller's process", () => {
  const project = new Project(Object.fromEntries(['a', 'b', 'c'].map((name) => [`lessons/${name}.md`, cell('1 + 1')])))
  const tags = inProgram(
    project,
    `async () => {
      // This tag is a hash of V8's version and flags.
      const { cachedDataVersionTag } = await import('node:v8')
      const tags = [cachedDataVersionTag()]
      await build({ onProgress: () => tags.push(cachedDataVersionTag()) })
      return tags
    }`,
  )
  expect(tags).toEqual(Array(5).fill(tags[0]))
})

test('the diagnostics of every stage have codes, and a second build in one program sees the fixes', () => {
  const project = new Project({
    'lessons/1-read.md': ':::note\nNever closed',
    'lessons/2-run.md': cell('missing + 1'),
    'lessons/3-join.md': '{{missing}}',
    'lessons/4-link.md': '[Gone](gone.md)',
    'lessons/5-render.md': lesson('[Nowhere](#nowhere)'),
  })
  const [codes, isMended] = inProgram(
    project,
    `async () => {
      const fs = await import('node:fs')
      const { diagnostics } = await build()
      for (const { place } of diagnostics) fs.writeFileSync(place.file, 'Mended')
      return [Object.fromEntries(diagnostics.map(({ place, code }) => [place.file, code])), (await build()).ok]
    }`,
  )
  expect(codes).toEqual({
    'lessons/1-read.md': 'block',
    'lessons/2-run.md': 'undefined-name',
    'lessons/3-join.md': 'unknown-key',
    'lessons/4-link.md': 'broken-link',
    'lessons/5-render.md': 'broken-anchor',
  })
  expect(isMended).toBe(true)
})
