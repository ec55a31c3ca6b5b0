import fs from 'node:fs'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { patient, serve } from '../support/dev.ts'
import { openGate } from '../support/gate.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const valued = (code, prose = 'N') => lesson(`${prose} is {{n}}.`, cell('//| echo: false', code))

test('it serves what a build writes, drafts too, and nothing else', async () => {
  const files = {
    'lessons/c/a b.md': `${valued("record('n', 1); figure('f', { marks: [Plot.dot([[1, 2]])] }, { alt: 'Dot' })")}\n[d](d.txt)`,
    'lessons/c/d.txt': 'linked',
    'lessons/c/secret.txt': 'secret',
  }
  const project = new Project(files)
  const { url, get, shows } = await serve(project)
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
  for (const [file, content] of Object.entries(new Project(files).build().files('site')).filter(
    ([file]) => file[0] !== '.',
  )) {
    const { text } = await get(encodeURI(`/${file}`))
    expect(text.replace(/<link rel="stylesheet" href="\/_showwork\/dev.css.*/s, ''), file).toBe(content)
  }
  for (const path of ['/c/secret.txt', '/../lessons/c/secret.txt', '/%2e%2e/lessons/c/secret.txt', '/c/a%20b.md']) {
    expect((await get(path)).status).toBe(404)
  }
  expect((await get('/%')).status).toBe(400)
  expect((await get('/c')).status).toBe(302)
  expect((await get('/', { host: 'other.example' })).status).toBe(403)
  project.write('lessons/new/draft.md', lesson(frontMatter('draft: true'), 'Unfinished'))
  await shows('/new/draft.html', 'Unfinished')
  project.remove('lessons/new')
  await expect.poll(async () => (await get('/new/draft.html')).status, patient).toBe(404)
  expect([project.has('site'), project.has('snapshots')]).toEqual([false, false])
})

test('a port in use gives way to a free one', async () => {
  const project = new Project('# A')
  const first = await serve(project)
  const second = await serve(project, '--port', new URL(first.url).port)
  expect(second.url).not.toBe(first.url)
  expect((await second.get('/a.html')).status).toBe(200)
})

test('a config recovers when a file that it lacks appears in a new folder', async () => {
  const project = new Project({ 'lessons/a.md': '# A', 'showwork.config.ts': "export { default } from './set/up.ts'" })
  fs.mkdirSync(project.path('set'))
  const { shows } = await serve(project)
  await shows('/a.html', 'cannot be found')
  project.write('set/up.ts', "export default { title: 'Mended' }")
  await shows('/a.html', 'Mended')
})

test('data that changes under a lesson that reads the clock starts it again', async () => {
  const code = "Date.now(); const n = await readText('n.txt'); while (n === 'old'); record('n', `<${n}>`)"
  const project = new Project({ 'lessons/a.md': valued(code), 'lessons/n.txt': 'first' })
  const { shows } = await serve(project)
  await shows('/a.html', 'first&gt;')
  project.write('lessons/n.txt', 'old')
  project.write('lessons/b.md', valued("record('n', '<b>')"))
  await shows('/b.html', 'b&gt;')
  project.write('lessons/n.txt', 'new')
  await shows('/a.html', 'new&gt;')
})

test('two lessons that write the same file come to rest', async () => {
  const code = "import fs from 'node:fs'; fs.appendFileSync('log', 'x'); record('n', fs.readFileSync('log').length)"
  const project = new Project({ 'lessons/a.md': valued(code), 'lessons/b.md': valued(code) })
  const { shows } = await serve(project)
  for (const page of ['/a.html', '/b.html']) await shows(page, 'N is')
  const logs = []
  for (const n of [1, 2, 3, 4, 5]) {
    project.write('lessons/c.md', valued(`await new Promise((done) => setTimeout(done, 200)); record('n', '<${n}>')`))
    await shows('/c.html', `${n}&gt;`)
    logs.push(project.read('lessons/log'))
  }
  expect(logs[4]).toBe(logs[2])
  expect(logs[4].length).toBeLessThan(7)
})

test('it follows all that a lesson used, however it is saved', async () => {
  const code =
    "import { h } from '../lib/h.ts'; record('n', `<${h}${await readText('../data/deep/d.txt').catch(() => '-')}>`)"
  const project = new Project({ 'lessons/a.md': valued(code), 'lib/h.ts': 'export const h = 1' }).build()
  project.remove('.showwork/articles')
  const { shows } = await serve(project)
  await shows('/a.html', '1-&gt;')
  for (const n of [2, 3]) {
    project.write('lib/h.ts~', `export const h = ${n}`)
    fs.renameSync(project.path('lib/h.ts~'), project.path('lib/h.ts'))
    await shows('/a.html', `${n}-&gt;`)
  }
  for (const letter of ['x', 'y']) {
    project.remove('data')
    project.write('data/deep/d.txt', letter)
    await shows('/a.html', `3${letter}&gt;`)
  }
  project.write('showwork.config.ts', 'export default { title: }')
  await shows('/a.html', 'showwork.config.ts:1:25')
  project.write('showwork.config.ts', "export default { title: 'Renamed' }")
  await shows('/a.html', 'Renamed')
})

test('a save cancels the run that it overtakes, and no other', async () => {
  const stuck = (name) =>
    `import fs from 'node:fs'; import { go } from './_go.ts'; fs.appendFileSync('_${name}', 'x'); while (!go);`
  const project = new Project({
    'lessons/a.md': valued(`${stuck('a')} record('n', 7)`),
    'lessons/b.md': valued("record('n', 1)"),
    'lessons/_go.ts': 'export const go = false',
  })
  const { shows } = await serve(project)
  await expect.poll(() => project.has('lessons/_a'), patient).toBe(true)
  project.write('lessons/b.md', valued("record('n', 2)", 'Changed'))
  await shows('/b.html', 'Changed')
  expect(project.read('lessons/_a')).toBe('x')
  project.write('lessons/_go.ts', 'export const go = true')
  await shows('/a.html', '>7<')
  project.write('lessons/a.md', valued('for (;;);'))
  project.write('lessons/b.md', valued("record('n', 3)", 'Again'))
  await shows('/b.html', 'Again')
  project.write('lessons/a.md', valued("record('n', 8)"))
  await shows('/a.html', '>8<')
  expect(project.read('lessons/_a')).toBe('xx')
})

test('it outlives saves by temporary file and rename', async () => {
  const project = new Project('Save 0.')
  const { shows, said } = await serve(project)
  for (let save = 1; save <= 2000; save++) {
    project.write('lessons/a.md.tmp', `Save ${save}.`)
    if (save % 2) fs.renameSync(project.path('lessons/a.md'), project.path('lessons/a.md~'))
    fs.renameSync(project.path('lessons/a.md.tmp'), project.path('lessons/a.md'))
  }
  await shows('/a.html', 'Save 2000.')
  expect(said()).not.toContain('showwork:')
})

test('a fault stays on the page and in the terminal until a run has ended without it', async () => {
  const gate = await openGate()
  const failing = (stop) => valued(`${stop ? gate.stop(stop) : ''}; throw new Error('still ${stop}')`)
  const project = new Project(failing())
  const { get, shows, said } = await serve(project)
  await shows('/a.html', 'still undefined')
  project.write('lessons/a.md', failing('one'))
  await gate.during('one', async () => {
    project.write('lessons/a.md', failing('two'))
    project.write('lessons/b.md', 'Another')
    await gate.during('two', async () => {
      await shows('/b.html', 'Another')
      expect((await get('/a.html')).text).toContain('still undefined')
    })
  })
  await shows('/a.html', 'still two')
  expect(said()).not.toContain('Everything builds')
  project.write('lessons/a.md', valued("record('n', 1)"))
  await expect.poll(said, patient).toContain('Everything builds again.')
})

test.each([
  ['a file', "(await import('node:fs')).writeFileSync('out.txt', n)"],
  ['through another process', "(await import('node:child_process')).execSync('echo done > out.txt')"],
])('data that is saved while its lesson writes %s is followed', async (_, write) => {
  const gate = await openGate()
  const code = `const n = await readText('n.txt'); ${write}; ${gate.stop('read')}; record('n', \`<\${n}>\`)`
  const project = new Project({ 'lessons/a.md': valued(code), 'lessons/n.txt': 'old' })
  const { shows } = await serve(project)
  await gate.during('read', () => project.write('lessons/n.txt', 'new'))
  await shows('/a.html', 'new&gt;')
})

const passing = (from, to) =>
  valued(
    `import fs from 'node:fs'; fs.writeFileSync('${to}', String(record('n', Number(await readText('${from}')) + 1)))`,
  )

test('lessons that keep changing a file for each other are stopped, and it is named', async () => {
  const project = new Project({
    'lessons/a.md': passing('m', 'n'),
    'lessons/b.md': passing('n', 'm'),
    'lessons/m': '0',
  })
  const { said } = await serve(project)
  await expect.poll(said, patient).toMatch(/`lessons\/[mn]` keeps changing/)
})

test("an author's many saves, passed on by one lesson to another, are not taken for such a loop", async () => {
  const project = new Project({
    'lessons/a.md': passing('data', 'clean'),
    'lessons/b.md': valued("record('n', `<${await readText('clean')}>`)"),
    'lessons/endless.md': valued('await new Promise((done) => setTimeout(done, 1e5))'),
  })
  const { shows } = await serve(project)
  for (let save = 1; save <= 15; save++) {
    project.write('lessons/data', `${save}`)
    await shows('/b.html', `${save + 1}&gt;`)
  }
})

test("a lesson that reads through another process follows the author's files and other lessons', and comes to rest", async () => {
  const run = (script) =>
    `String((await import('node:child_process')).execFileSync(process.execPath, ['-p', "${script}"])).trim()`
  const writing = (n) => valued(`record('n', ${run(`fs.writeFileSync('../data/made', '${n}')`)})`)
  const reading = run(
    "fs.appendFileSync('log', 'x'); '<' + fs.readFileSync('../data/own') + (fs.existsSync('../data/made') && fs.readFileSync('../data/made')) + '>'",
  )
  const project = new Project({
    'lessons/a.md': valued(`record('n', ${reading})`),
    'lessons/b.md': writing(1),
    'data/own': 'x',
  })
  const { shows, said } = await serve(project)
  await shows('/a.html', 'x1&gt;')
  project.write('lessons/b.md', writing(2))
  await shows('/a.html', 'x2&gt;')
  for (const n of [1, 2, 3]) {
    project.write('lessons/c.md', valued(`await new Promise((done) => setTimeout(done, 400)); record('n', '<${n}>')`))
    await shows('/c.html', `${n}&gt;`)
  }
  project.write('data/own', 'y')
  await shows('/a.html', 'y2&gt;')
  expect(project.read('lessons/log').length).toBeLessThan(9)
  expect(said()).not.toContain('error')
})

test('a file that a lesson appends to and reads is still followed', async () => {
  const code = "(await import('node:fs')).appendFileSync('d', '+'); record('n', `<${(await readText('d'))[0]}>`)"
  const project = new Project({ 'lessons/a.md': valued(code), 'lessons/d': 'x' })
  const { shows } = await serve(project)
  for (const [before, after] of ['xy', 'yz']) {
    await shows('/a.html', `${before}&gt;`)
    project.write('lessons/d', after)
  }
  await shows('/a.html', 'z&gt;')
})

test('a page follows a file that a plugin reads, anywhere in the project, and no cell runs for that', async () => {
  const plugin =
    "() => (tree) => void tree.children.push({ type: 'text', value: fs.readFileSync('parts/deep/word', 'utf8') })"
  const project = new Project({
    'showwork.config.ts': `import fs from 'node:fs'; export default { rehypePlugins: [${plugin}] }`,
    'lessons/a.md': valued("record('n', Date.now())"),
    'parts/deep/word': 'spring',
  })
  const { shows, said } = await serve(project)
  await shows('/a.html', 'spring')
  project.write('parts/deep/word', 'autumn')
  await shows('/a.html', 'autumn')
  expect(said().match(/^Ran /gm)).toHaveLength(1)
})

describeInBrowser('the open page', (openPage) => {
  test('updates in place, and shows a fault until it is fixed', async () => {
    const long = (code) => `${'Filler.\n\n'.repeat(200)}${valued(code)}`
    const project = new Project({ 'lessons/a.md': long("record('n', 1)"), 'lessons/b.md': '# B' })
    const { url, get, said } = await serve(project)
    const page = await openPage()
    await page.goto(`${url}a.html`)
    await page.evaluate(() => scrollTo({ top: 3000, behavior: 'instant' }))
    project.write('lessons/a.md', long("record('n', 2)"))
    await page.getByText('N is 2.').waitFor()
    await page.waitForFunction(() => scrollY === 3000)

    project.write('lessons/a.md', long("throw new Error('<b>broken</b>')"))
    const fault = await page.getByRole('alert').textContent()
    expect(fault).toContain('lessons/a.md:405:7: error: Error: <b>broken</b>')
    await expect.poll(said, patient).toContain(fault)
    expect((await get('/b.html')).text).not.toContain('broken')

    project.write('lessons/a.md', long("record('n', 3)"))
    await page.getByText('N is 3.').waitFor()
    expect(await page.getByRole('alert').count()).toBe(0)
    await page.waitForFunction(() => scrollY === 3000)
  })
})
