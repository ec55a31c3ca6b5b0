import fs from 'node:fs'
import path from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell } from '../support/markdown.ts'
import { Project, repository } from '../support/project.ts'
import { button, interactive, press, runEdited, siteOf } from './support.ts'

const abroad = { locale: 'tr-TR', timezoneId: 'Asia/Kathmandu' }
const printing = (...expressions) => cell(...expressions.map((expression) => `console.log(${expression})`))

const kinds = {
  'lessons/dates.md': interactive(
    cell('const date = new Date(2024, 2, 31, 23, 30)', 'class Day extends Date {}'),
    printing(
      'date, String(date), date.toDateString(), date.toTimeString(), date.getHours(), date.getDay(), date.getTimezoneOffset()',
      'new Date(new Date(date).setDate(40)), new Day(2020, 0).toJSON(), date.constructor === Date, String(new Date(NaN))',
      "['2024-03-05', '2024-03-05T10:00', '2024-03-05 10:00', '2024-03-05T10:00+02:00', '2024-03-05T10:00:00.5Z', 'March 5, 2024', '3/5/2024 1:00 PM', '5 Mar 2024 10:00 EST', '2024-3-5', '2024', '2024/03/05', 'Tue Mar 05 2024 10:00:00 GMT+0100 (CET)', 'soon', ''].map(Date.parse)",
      "date.toLocaleString(), date.toLocaleDateString('de'), date.toLocaleTimeString([], { timeZone: 'Asia/Tokyo' })",
      "new Intl.DateTimeFormat().format(date), Intl.DateTimeFormat('zz').resolvedOptions().timeZone",
      "(1234.5).toLocaleString(), 12345n.toLocaleString(), [1e4, date].toLocaleString(), new Intl.NumberFormat('zz').format(1e4)",
      "'I'.toLocaleLowerCase(), 'i'.toLocaleUpperCase(), ['ı', 'i', 'çb', 'cz'].sort((a, b) => a.localeCompare(b))",
      "new Intl.ListFormat().format(['a', 'b']), new Intl.RelativeTimeFormat().format(-1, 'day')",
      'Math.random(), rng(7).gauss()',
    ),
    cell("figure('time', { x: { type: 'time' }, marks: [Plot.dotX([date, new Date(2024, 3, 2)])] }, { alt: 'Days' })"),
  ),
  'lessons/language.md': interactive(
    cell("const name = 'mine', close = 1, Set = 2", 'enum Colour { Red }', 'let total = 1'),
    cell('namespace Shapes { export const sides = 4 }', 'const total = Shapes.sides'),
    cell('const loud = (method: any) => () => method().toUpperCase()', "class A { @loud hi() { return 'hi' } }"),
    cell('//| error: true', 'null.x'),
    cell('//| error: true', 'const = 1'),
    printing(
      'name, close, Set, Colour, total, new A().hi(), new A()',
      "new Map([['a', { b: [1n, Symbol('s')] }]]), Array(120).fill(1.5), new Float64Array(2), new RangeError('far')",
      "new Map([['a', 1]]).keys(), new Map([['a', 1]]).entries(), new Map().values(), '%d%%', -0",
    ),
    cell("process.stdout.write('no line break')", 'await new Promise((done) => setTimeout(done, 5))'),
    cell("console.log('\\nafter a blank line\\r\\n')", 'console.table([{ a: 1 }])'),
  ),
  'lessons/deep/imports.md': interactive(
    cell(
      "import { mean, load } from '../_lib/maths.ts'",
      "import settings from './settings.json'",
      "import twice from 'twice'",
      "const { extra } = await import(`./${'extra'}.ts`)",
    ),
    printing("mean(await load()), settings, twice(2), extra, await readText('../deep/note.txt')"),
    cell('//| error: true', "await readText('absent.txt')"),
    cell("figure('styled', await readText('shape.svg'), { alt: 'A shape' })"),
    cell(
      "import { plot, dotX } from '@observablehq/plot'",
      "figure('dots', plot({ marks: [dotX([1, 2])] }), { alt: 'Dots' })",
    ),
  ),
  'lessons/bytes.md': interactive(
    cell("import encode from 'encode'", "import { size } from './_lib/size.ts'"),
    printing("encode('चाय').toString('base64'), encode('tea'), size('चाय')"),
  ),
  'node_modules/encode/index.js': 'module.exports = (text) => Buffer.from(text)',
  'lessons/_lib/size.ts': 'export const size = (text: string) => globalThis.Buffer.byteLength(text)',
  'lessons/_lib/maths.ts': `import { readCsv, record } from 'showwork'
    export const load = async () => (await readCsv(import.meta.dirname + '/marks.csv')).map((row) => row.mark)
    export const mean = (list: number[]) => record('mean', list.reduce((a, b) => a + b) / list.length)`,
  'lessons/_lib/marks.csv': '\ufeffname;mark\r\nAsha;1,5\r\nBo;2,25\r\n',
  'lessons/deep/extra.ts': 'export const extra = 5',
  'lessons/deep/note.txt': '</script> नमस्ते \u2028',
  'lessons/deep/settings.json': '{ "on": true }',
  'lessons/deep/shape.svg': '<svg viewBox="0 0 9 9"><style>rect{fill:teal}</style><rect width="4" height="4"/></svg>',
  'node_modules/twice/package.json': '{ "name": "twice", "main": "index.js", "browser": { "os": false } }',
  'node_modules/twice/index.js': `require('os')
    module.exports = (n) => process.env.NODE_ENV ? require('fs') : 2 * n`,
}

const course = ['teach-a-filter', 'arms-race', 'rules-for-digits', 'first-classifier', 'capstone']

describeInBrowser('an unedited run, in another time zone and locale', (newPage) => {
  const project = new Project(kinds)
  fs.cpSync(path.join(repository, 'lessons'), project.path('lessons'), { recursive: true })
  const open = siteOf(project, newPage)

  async function reproduces(id, over) {
    const page = await open(id, { over, ...abroad })
    const shown = () => page.locator('.outputs > *, [data-key], figure').allTextContents()
    const published = await shown()
    // Anything that the run does not write afresh would keep this mark.
    await page.locator('.outputs > *').evaluateAll((all) => all.map((output) => Object.assign(output, { isOld: true })))
    const first = page.locator('.cell', { has: button(page, 'Run') }).first()
    const status = await press(first, 'Run')
    expect(await page.locator('.fault').allInnerTexts()).toEqual([])
    expect(await shown()).toEqual(published)
    expect(status).toBe('Ran. The results are as published.')
    expect(await page.locator('.outputs > *').evaluateAll((all) => all.some((output) => output.isOld))).toBe(false)
    return page
  }

  test.each(['dates', 'language', 'deep/imports', 'bytes'])('gives the built results of %s', (id) =>
    reproduces(id, 'file'),
  )

  test.each(course.flatMap((id) => ['file', 'http'].map((over) => [id, over])))(
    "gives the snapshot's values of %s over %s",
    async (name, over) => {
      const page = await reproduces(`intro-to-ai/${name}`, over)
      const values = await page
        .locator('[data-key]:not([data-spec])')
        .evaluateAll((all) => all.map((value) => [value.dataset.key, value.textContent]))
      expect(values.length).toBeGreaterThan(0)
      expect(project.values(`intro-to-ai/${name}`)).toMatchObject(Object.fromEntries(values))
    },
  )

  test('an edit is told what only the build can do', async () => {
    const page = await open('language')
    const second = page.locator('.cell').nth(1)
    await runEdited(second, 'namespace Shapes { export const sides = 5 }')
    expect(await second.locator('.fault').innerText()).toMatch(/runs here only as it was published/)
    await runEdited(second, "import fs from 'node:fs'")
    expect(await second.locator('.fault').innerText()).toMatch(/node:fs cannot be imported here/)
  })

  /** Opens a lesson. `since` gives the files that were fetched since it was last called, and their weight gzipped. */
  async function weighed(name) {
    const fetched = []
    const prepare = (page) =>
      page.on('request', (request) => fetched.push(request.url().split('?')[0].split('/a/b/')[1]))
    const page = await open(`intro-to-ai/${name}`, { over: 'http', prepare })
    function since() {
      const files = fetched.splice(0).filter((file) => file && !file.endsWith('icon.svg'))
      const texts = files.map((file) =>
        project.read(`site/${file}`).replace(/(?<=data-figure[^>]*>)<svg.*?<\/svg>/gs, ''),
      )
      return {
        names: files.map((file) => path.basename(file)).sort(),
        size: texts.reduce((sum, text) => sum + gzipSync(text).length, 0),
      }
    }
    return { page, since }
  }

  test.each(course)('%s is at most 20 kB before a click, apart from its figures', async (name) => {
    const { page, since } = await weighed(name)
    expect(page.workers()).toEqual([])
    expect(since().size).toBeLessThanOrEqual(20_000)
  })

  test('the first Run without figures fetches at most 130 kB, and the editor waits for Edit', async () => {
    const { page, since } = await weighed('capstone')
    const first = page.locator('.cell', { has: button(page, 'Run') }).first()
    since()
    await press(first, 'Run')
    const run = since()
    expect(run.names).toEqual(['capstone.run.js', 'engine.js', 'live.css', 'live.js'])
    expect(run.size).toBeLessThanOrEqual(130_000)
    await press(first, 'Edit')
    expect(since().names).toEqual(['editor.js'])
  })
})
