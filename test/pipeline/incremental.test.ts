// Whatever is edited, and whenever, the result is that of a build from nothing.
import { once } from 'node:events'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { patient, serve } from '../support/dev.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const readData = "Number(await readText('../_data.txt'))"

/** It reads its data twice with a wait between, so that an edit can fall in the middle. */
const source = (name, n) =>
  lesson(
    frontMatter(`title: ${name} {{v}}`),
    `Prose${n} {{v}} {{again}} {{written}} ![dot](/dot.svg) [data](/written.txt)`,
    cell("import { helper } from '../_h.ts'", `record('v', ${n} + helper + ${readData})`),
    cell('await new Promise((done) => setTimeout(done, 40))', `record('again', ${readData})`),
    cell("record('written', await readText('../written.txt'))"),
    cell(`figure('f${n % 2}', '<svg viewBox="0 0 9 9"><circle r="${n}"/></svg>', { alt: 'Dot' })`),
  )

/** It comes last, so the others have read its file before it writes. */
const writer = (n) =>
  lesson(cell("import fs from 'node:fs'", `fs.writeFileSync('../written.txt', String(${n} * ${readData}))`))

const slots = ['one/a', 'one/b', 'two/c', 'two/index'].map((id) => `lessons/${id}.md`)

const edits = {
  prose: (project, file, n) =>
    project.has(file) && project.write(file, `${project.read(file)}\n## More ${n} {{v:.${n}f}}\n`),
  cell: (project, file, n) => project.write(file, source('L', n)),
  writer: (project, _, n) => project.write('lessons/zero/writer.md', writer(n)),
  draft: (project, file) => project.write(file, lesson(frontMatter('draft: true'), 'Soon')),
  helper: (project, _, n) => project.write('lessons/_h.ts', `export const helper = ${n}`),
  data: (project, _, n) => project.write('lessons/_data.txt', `${n}`),
  async dataAndBack(project, _, n) {
    const before = project.read('lessons/_data.txt')
    project.write('lessons/_data.txt', `${n}`)
    await sleep(n * 20)
    project.write('lessons/_data.txt', before)
  },
  image: (project, _, n) => project.write('lessons/dot.svg', `<svg>${n}</svg>`),
  style: (project, _, n) => project.write('own.css', `a { order: ${n} }`),
  rename: (project, file, n) => project.has(file) && fs.renameSync(project.path(file), project.path(slots[n % 4])),
  remove: (project, file) => project.remove(file),
  output: (project, file) => project.remove(file.replace('lessons', 'site').replace('.md', '.html')),
  config: (project, _, n) =>
    project.write(
      'showwork.config.ts',
      `export default { title: 'T${n}', lang: '${n % 2 ? 'hi' : 'en'}', css: 'own.css' }`,
    ),
}

function rounds(seed, numRuns) {
  const edit = fc.tuple(
    fc.constantFrom(...Object.keys(edits)),
    fc.constantFrom(...slots),
    fc.integer({ min: 1, max: 9 }),
  )
  return fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed, numRuns })
}

const start = () =>
  new Project({
    ...Object.fromEntries(slots.map((file, n) => [file, source('L', n + 1)])),
    'lessons/zero/writer.md': writer(1),
    'lessons/_h.ts': 'export const helper = 0',
    'lessons/_data.txt': '1',
    'lessons/dot.svg': '<svg/>',
    'own.css': '',
  })

function cleanBuild(project) {
  const clean = new Project()
  const isSource = (file) => !/[\\/](?:site|snapshots|\.showwork|written\.txt)$/.test(file)
  fs.cpSync(project.root, clean.root, { recursive: true, filter: isSource })
  return clean.build()
}

const outputs = (built) => [built.files('site'), built.files('snapshots')]
const slow = { timeout: 300_000 }

test('after edits between builds', slow, async () => {
  const project = start().build()
  for (const round of rounds(7, 10)) {
    for (const [name, file, n] of round) await edits[name](project, file, n)
    expect(outputs(project.build()), JSON.stringify(round)).toEqual(outputs(cleanBuild(project)))
  }
})

test('after edits during builds', slow, async () => {
  const project = start().build()
  for (const [index, round] of rounds(11, 6).entries()) {
    // Every lesson has to run.
    edits.helper(project, '', 10 + index)
    const ended = once(project.start(['build']), 'exit')
    for (const [name, file, n] of [...round, ['dataAndBack', '', 9]]) {
      await sleep(n * 40)
      await edits[name](project, file, n)
    }
    await ended
    expect(outputs(project.build()), JSON.stringify(round)).toEqual(outputs(cleanBuild(project)))
  }
})

test('in dev', slow, async () => {
  const project = start()
  const { get } = await serve(project)
  // Drafts are served, and would not be built.
  for (const round of rounds(13, 6).map((all) => all.filter(([name]) => name !== 'draft'))) {
    for (const [name, file, n] of round) {
      await edits[name](project, file, n)
      await sleep(n * 10)
    }
    const built = Object.entries(cleanBuild(project).files('site')).filter(([file]) => file[0] !== '.')
    const served = (file) => get(`/${file}`).then(({ text }) => [file, text.replace(/<link [^>]*dev\.css.*/s, '')])
    await expect.poll(() => Promise.all(built.map(([file]) => served(file))), patient).toEqual(built)
  }
})
