import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { command, Project } from '../support/project.ts'

const valued = (n) => lesson('N is {{n}}.', cell(`record('n', ${n})`))
const outputs = (project) => ({ site: project.files('site'), snapshots: project.files('snapshots') })

test("strangers' files survive, and one in the way stops the build", () => {
  const project = new Project({
    'lessons/c/a.md': valued(1),
    'site/c/mine.txt': 'mine',
    'site/.nojekyll': 'mine',
  }).build()
  project.remove('lessons/c')
  project.remove('.showwork')
  project.write('lessons/b.md', valued(2))
  project.write('snapshots/b.yaml', 'mine: true\n')
  const before = outputs(project)
  expect(project.fails()).toContain(
    'snapshots/b.yaml: error: Showwork did not write this, and needs its path for `lessons/b.md`.',
  )
  expect(outputs(project)).toEqual(before)
  project.remove('snapshots/b.yaml')
  project.build()
  expect([project.files('site/c'), project.read('site/.nojekyll'), project.has('snapshots/c')]).toEqual([
    { 'mine.txt': 'mine' },
    'mine',
    false,
  ])
})

test('a link, a folder or a file in the way is never written through', () => {
  const project = new Project({
    'lessons/a.md': '# A',
    'lessons/b.md': '# B',
    'lessons/c/d.md': '# D',
    'site/b.html/x': '',
    'site/c': '',
    precious: 'mine',
  })
  fs.symlinkSync('../precious', project.path('site/a.html'))
  expect(new Set(project.fails().match(/^site\S+(?=:)/gm))).toEqual(new Set(['site/a.html', 'site/b.html', 'site/c']))
  expect(project.read('precious')).toBe('mine')
})

test('a register cannot name files outside the site', () => {
  const project = new Project({ 'lessons/a.md': '# A', precious: 'mine' }).build()
  project.write(
    'site/.showwork-files',
    `${project.read('site/.showwork-files')}../precious\n${project.path('precious')}\n`,
  )
  expect(project.build().read('precious')).toBe('mine')
})

test('a changed page and an orphan that git brought are put right', () => {
  const project = new Project(valued(1)).build()
  const before = outputs(project)
  project.write('snapshots/old.yaml', project.read('snapshots/a.yaml'))
  project.replace('snapshots/.showwork-files', 'a.yaml\n', '<<<<<<< ours\na.yaml\n=======\nold.yaml\n>>>>>>> theirs\n')
  expect(outputs(project.build())).toEqual(before)
  project.write('site/a.html', 'torn')
  expect(outputs(project.build())).toEqual(before)
})

test.each([
  [['lessons/a.md', 'lessons/A.md'], 'Many file systems take them for one.'],
  [['lessons/a.md', 'lessons/a.MD'], 'This needs the path `a.html`, and so does `lessons/a.MD`.'],
  [['lessons/c/a.md', 'lessons/C/b.md'], 'Many file systems take them for one.'],
  [['lessons/Index.md'], 'Showwork itself needs `index.html`'],
])('%j clash', (files, message) => {
  const project = new Project(Object.fromEntries(files.map((file) => [file, '# T'])))
  expect(project.fails()).toContain(message)
  expect(project.has('site')).toBe(false)
})

test('only files that may be public are published', () => {
  const links = [
    '![](none.png)',
    '[a](.env)',
    '[b](../../outside.txt)',
    '[c](innocent.txt)',
    '[d](draft.md)',
    '[e](other.md#nope)',
    '[f](othre.md)',
  ]
  const project = new Project({
    'lessons/a.md': lesson(...links),
    'lessons/.env': 'secret',
    'lessons/other.md': '## Note',
    'lessons/draft.md': lesson(frontMatter('draft: true'), '{{unfinished}}'),
  })
  fs.symlinkSync('.env', project.path('lessons/innocent.txt'))
  expect(project.fails().match(/^lessons.*|fix: Did.*/gm)).toMatchInlineSnapshot(`
    [
      "lessons/a.md:1:1: error: There is no file \`lessons/none.png\`.",
      "lessons/a.md:3:1: error: \`lessons/.env\` is a dot-file, or is in a dot-folder, so it cannot be published.",
      "lessons/a.md:5:1: error: \`../outside.txt\` is outside the project, so it cannot be published.",
      "lessons/a.md:7:1: error: \`lessons/innocent.txt\` is a dot-file, or is in a dot-folder, so it cannot be published.",
      "lessons/a.md:9:1: error: This links to \`lessons/draft.md\`, which is a draft.",
      "lessons/a.md:11:1: error: \`lessons/other.md\` has no heading or label \`#nope\`.",
      "fix: Did you mean \`#note\`?",
      "lessons/a.md:13:1: error: This links to \`lessons/othre.md\`, but there is no such lesson.",
      "fix: Did you mean \`lessons/other.md\`?",
    ]
  `)
})

test('linked files are copied, and go when the link does', () => {
  const project = new Project({
    'lessons/a.md': '[d](d.csv) [p](demo.html) [c](c/)',
    'lessons/d.csv': '1',
    'lessons/demo.html': 'own',
    'lessons/c/b.md': '# B',
  }).build()
  expect([project.read('site/d.csv'), project.read('site/demo.html')]).toEqual(['1', 'own'])
  project.write('lessons/a.md', 'No links.')
  project.build()
  expect([project.has('site/d.csv'), project.has('site/demo.html')]).toEqual([false, false])
})

test('a disk that fills up leaves both folders as they were', () => {
  const project = new Project({ 'lessons/a.md': valued(1), 'lessons/big.txt': 'x'.repeat(2e6) }).build()
  const before = outputs(project)
  project.write('lessons/a.md', `${valued(2)}\n[big](big.txt)`)
  const script = `trap '' XFSZ; ulimit -f 1000; exec "$0" "$1" build`
  const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, command], {
    cwd: project.root,
    encoding: 'utf8',
  })
  expect([status, stderr]).toEqual([1, expect.stringContaining('Free some disk space')])
  expect(outputs(project)).toEqual(before)
  expect(project.build().values()).toEqual({ n: '2' })
})

function edition(project, n) {
  project.remove('lessons')
  for (let index = 0; index < 40; index++) project.write(`lessons/c${index % 3}/l${index + n * 10}.md`, valued(n))
  return project
}

test('a build killed at any moment of writing tears no file, and the next repairs the rest', {
  timeout: 180_000,
}, async () => {
  const clean = [0, 1].map((n) => outputs(edition(new Project(), n).build()))
  const project = edition(new Project(), 0).build()
  let killed = 0
  for (const [round, events] of fc.sample(fc.integer({ min: 1, max: 12 }), { seed: 3, numRuns: 6 }).entries()) {
    const n = (round + 1) % 2
    const build = edition(project, n).start(['build'])
    let seen = round % 2 === 0 ? 0 : events
    const folder = round % 2 === 0 ? 'site/c0' : 'site'
    const watcher = fs.watch(project.path(folder), () => ++seen >= events && build.kill('SIGKILL'))
    const [, signal] = await once(build, 'exit')
    watcher.close()
    if (signal) killed++
    for (const [name, files] of Object.entries(outputs(project))) {
      for (const [file, content] of Object.entries(files).filter(([file]) => !file.startsWith('.showwork'))) {
        expect([clean[0][name][file], clean[1][name][file]]).toContain(content)
      }
    }
    expect(outputs(project.build())).toEqual(clean[n])
  }
  expect(killed).toBeGreaterThan(0)
})

test('builds at once all succeed, and agree', async () => {
  const project = edition(new Project(), 0)
  const exits = await Promise.all([1, 2, 3].map(() => once(project.start(['build']), 'exit')))
  expect(exits.map(([status]) => status)).toEqual([0, 0, 0])
  expect(outputs(project)).toEqual(outputs(edition(new Project(), 0).build()))
})

test("an author's page in a removed lesson's place survives, while a copy that is no longer linked goes", () => {
  const project = new Project({ 'lessons/a.md': '[Demo](demo.html)', 'lessons/demo.html': 'demo' }).build()
  expect(project.read('site/demo.html')).toBe('demo')
  project.remove('lessons/a.md')
  project.write('site/a.html', 'mine')
  project.build()
  expect([project.read('site/a.html'), project.has('site/demo.html')]).toEqual(['mine', false])
})

test('what a killed build staged is cleared, even if nothing has changed', () => {
  const project = new Project(valued(1)).build()
  project.write('site/.showwork-staging/0', 'half')
  expect(project.build().has('site/.showwork-staging')).toBe(false)
})

// Permissions do not bind the superuser, or Windows.
test.runIf(process.getuid?.())('a read-only folder stops a build before it has changed anything', () => {
  const project = new Project({ 'lessons/a.md': valued(1), 'lessons/c/b.md': valued(1) }).build()
  const before = outputs(project)
  for (const file of ['a.md', 'c/b.md']) project.write(`lessons/${file}`, valued(2))
  fs.chmodSync(project.path('snapshots/c'), 0o555)
  const said = project.fails()
  fs.chmodSync(project.path('snapshots/c'), 0o755)
  expect(said).toContain("snapshots/c: error: The build's files cannot be written: permission denied.")
  expect(outputs(project)).toEqual(before)
})

test("a copy of a figure's snapshot, under a name that no figure has, is not ours", () => {
  const project = new Project("```ts\nfigure('f', Plot.lineY([1, 2]), { alt: 'Up' })\n```\n").build()
  project.write('snapshots/before.svg', project.read('snapshots/a.f.svg'))
  expect(project.build().has('snapshots/before.svg')).toBe(true)
})

test.each([
  ['with its register', () => {}],
  ['without a register, as earlier releases left it', (project) => project.remove('snapshots/.showwork-files')],
])('copies in a snapshots folder %s are kept, and pass the check', (_, prepare) => {
  const project = new Project(`${valued(1)}\n${cell("figure('f', Plot.lineY([1, 2]), { alt: 'Up' })")}`).build()
  const copies = { 'a copy.yaml': 'a.yaml', 'old/a.yaml': 'a.yaml', 'a copy.f.svg': 'a.f.svg' }
  const before = project.files('snapshots')
  for (const [copy, file] of Object.entries(copies)) project.write(`snapshots/${copy}`, before[file])
  prepare(project)
  project.remove('.showwork')
  project.succeeds(['check'])
  project.write('lessons/a.md', valued(2))
  expect(Object.keys(project.build().files('snapshots'))).toEqual([
    '.showwork-files',
    'a copy.f.svg',
    'a copy.yaml',
    'a.yaml',
    'old/a.yaml',
  ])
  expect(project.read('snapshots/a copy.yaml')).toBe(before['a.yaml'])
})

test("a copy of a page is the author's, at another path or with an edit", () => {
  const project = new Project({ 'lessons/a.md': valued(1), 'lessons/gone.md': '# Gone' }).build()
  const [copy, edited] = [project.page(), project.page().replace('N is', 'Mine is')]
  project.write('site/b.html', copy)
  project.write('lessons/b.md', '# B')
  expect(project.fails()).toContain('site/b.html: error: Showwork did not write this')
  project.remove('lessons/b.md')
  project.write('public/a.html', edited)
  expect(project.fails(['build', '--out', 'public'])).toContain('public/a.html: error: Showwork did not write this')
  project.remove('lessons/gone.md')
  project.write('site/gone.html', edited)
  project.build()
  expect([project.page('b'), project.read('public/a.html'), project.page('gone')]).toEqual([copy, edited, edited])
})

test('untouched pages and figures stay ours when the register has been dropped', () => {
  const drawn = (n) => `${valued(n)}\n${cell(`figure('f', Plot.lineY([1, ${n}]), { alt: 'Up' })`)}`
  const project = new Project(drawn(2)).build()
  for (const file of ['.showwork-files', '.nojekyll']) project.remove(`site/${file}`)
  project.write('lessons/a.md', drawn(3))
  expect(outputs(project.build())).toEqual(outputs(new Project(drawn(3)).build()))
})

test.each([
  ['[Next](../drafts/next.md)', 'drafts/next.md'],
  ['[Notes](_notes.markdown)', 'lessons/_notes.markdown'],
  ['<iframe src="../README.MD"></iframe>', 'README.MD'],
])('Markdown is not copied into the site: %s', (link, file) => {
  const project = new Project({ 'lessons/a.md': link, [file]: 'Unfinished' })
  expect(project.fails()).toContain(`\`${file}\` is Markdown that is not a lesson`)
})

test.each(['.git', 'lessons/site', '.'])('the site cannot go in %s', (out) => {
  expect(new Project('# A').run(['build', '--out', out])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('overlaps'),
  })
})
