// The main flows of readers and learners, in Chromium, Firefox and WebKit.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { Key } from 'selenium-webdriver'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { charts, portable, practice, tea } from './learner/lessons.ts'
import { interactive, soon } from './learner/support.ts'
import { describeInEngines } from './support/engines.ts'
import { cell, lesson } from './support/markdown.ts'
import { Project, repository } from './support/project.ts'
import { startServe } from './support/serve.ts'
import { longLessons, marked } from './theme/long-lessons.ts'
import { serve } from './theme/school.ts'

const documentedPolicy = /^Content-Security-Policy: (.+)/m.exec(
  fs.readFileSync(path.join(repository, 'docs/site.md'), 'utf8'),
)[1]
const project = new Project({
  ...portable,
  ...longLessons,
  'lessons/class/tea.md': tea,
  'lessons/class/charts.md': charts.replace('interactive: true', 'interactive: true\nlanguages: [en, hi]'),
  'lessons/class/practice.md': practice,
  'lessons/class/slips.md': interactive(
    cell("import { later } from './_later.ts'", "const cups = 4, rows = await readCsv('rows.csv')"),
    cell('//| label: mine', '1'),
  ),
  'lessons/class/_later.ts': "export const later = () => setTimeout(() => { throw new Error('in a helper') })",
  'lessons/book/index.md': '---\nnumbered: true\n---\n# Book',
  'lessons/book/a.md': '# Means\n\n:::theorem{#thm-mean}\nMeans settle.\n:::',
  'lessons/book/b.md': lesson(
    '# Errors',
    'By @thm-mean and @eq-error.',
    '$$\ns = \\frac{\\sigma}{\\sqrt n}\n$$ {#eq-error}',
    '$$\n\\begin{align} a &= b \\\\ &= c \\end{align}\n$$',
    '| n |\n|---|\n| 1 |\n\n: A narrow table under a long caption {#tbl-n}',
    ':::quiz\nHow large?\n\n= 5.72 ± 0.05\n\nDivide.\n:::',
  ),
  'lessons/class/rows.csv': 'a,b\n1,2\n',
})
fs.cpSync(path.join(repository, 'lessons'), project.path('lessons'), { recursive: true })
const course = fs.readdirSync(project.path('lessons/intro-to-ai')).filter((name) => /^(?!index).*\.md$/.test(name))

const hosts = { file: { url: `${pathToFileURL(project.path('site'))}/` } }
beforeAll(async () => {
  const site = project.build().path('site')
  hosts.http = await serve(site, '/a/b/', { 'content-security-policy': documentedPolicy })
  hosts.strict = await serve(site, '/', { 'content-security-policy': "default-src 'self'" })
  hosts.workerOnly = await serve(site, '/', { 'content-security-policy': "default-src 'self'; worker-src blob:" })
  hosts.serve = await startServe(site, '/a/b/')
})
afterAll(() => {
  for (const host of Object.values(hosts)) host.close?.()
})

const asPublished = 'Ran. The results are as published.'
const starter = '[data-role=starter]'
const solution = 'const double = (n: number) => n + n\nconsole.log(double(4))'
const pause = '\nawait new Promise((done) => setTimeout(done, 60_000))'

describeInEngines('the main flows', (tab, engine) => {
  const open = (id, host = 'http') => tab.open(`${hosts[host].url}${id}.html`)
  const count = (selector) => tab.evaluate((selector) => document.querySelectorAll(selector).length, selector)
  const runFirst = () => tab.press('.cell:not([data-role], details *):has(.doRun)', 'Run')
  async function follow(link, title) {
    await tab.click(link)
    await soon(() => tab.evaluate(() => document.readyState === 'complete' && document.title)).toContain(title)
  }

  afterEach(() => tab.evaluate(() => localStorage.clear()))

  describe('a reader', () => {
    test.each(['file', 'http'])('finds a section by searching, over %s', async (host) => {
      await open('class/charts', host)
      await tab.click('[data-action=search]')
      await tab.type('dialog input', 'भरते')
      await soon(() => tab.text('dialog a')).toMatch(/^Tea for 4 .*हम 4 कप भरते हैं/)
      await tab.type('dialog input', Key.ENTER)
      await tab.find('#order')
    })

    test('sees math set as math, and follows a value to its cell', async () => {
      await open('class/tea')
      const font = await tab.evaluate(() => getComputedStyle(document.querySelector('mi')).fontFamily)
      expect(font).toMatch(/math/i)
      expect((await (await tab.find('math')).getRect()).width).toBeGreaterThan(40)
      const line = await tab.evaluate(
        () => getComputedStyle(document.querySelector('article a[data-key]')).textDecorationStyle,
      )
      expect(line).toBe('dotted')
      await tab.click('.prose a[data-key=cups]')
      await tab.find('#order:target')
    })

    test.each(['file', 'serve'])('lands on the words of a result and the line of a value, over %s', async (host) => {
      const marks = () => soon(() => tab.evaluate(marked).catch(() => undefined))
      await open('long/first', host)
      await tab.click('[data-action=search]')
      await tab.type('dialog input', 'heron', Key.ENTER)
      await marks().toEqual(['heron'])
      await tab.click('.prose a[data-key]')
      await marks().toContain("record('total', 42)")
      await tab.click('.prose a[data-key=folded]')
      await marks().toEqual(["record('folded', 7)"])
      await tab.press('#sums', 'Edit')
      await tab.click('.prose a[data-key=total]')
      await marks().toContain("record('total', 42)")
    })

    test.each(['file', 'strict'])('previews references by mouse and keyboard, over %s', async (host) => {
      await open('book/b', host)
      const origin = await tab.find('a[href$=thm-mean]')
      await tab.driver.actions().move({ origin }).perform()
      await soon(() => tab.text('[role=tooltip]')).toMatch(/^1\. Means Theorem 1\.1 ?Means settle/)
      await tab.evaluate((link) => link.focus(), origin)
      await tab.driver.actions().move({ x: 0, y: 0 }).sendKeys(Key.TAB).perform()
      await soon(() => tab.text('[role=tooltip] .equation-number')).toBe('(2.1)')
      await tab.driver.actions().sendKeys(Key.ESCAPE).perform()
      expect(await count('[role=tooltip]')).toBe(0)
    })

    test('sees numbered equations and tables set right, and answers with a number', async () => {
      await open('book/b')
      const numbers = await tab.evaluate(() =>
        [...document.querySelectorAll('.equation-number, .tml-tag')].map((number) => ({
          text: number.textContent,
          font: getComputedStyle(number).fontFamily,
          gap: number.closest('.prose').getBoundingClientRect().right - number.getBoundingClientRect().right,
        })),
      )
      expect(numbers.map(({ text }) => text)).toEqual(['(2.1)', '(2.2)', '(2.3)'])
      expect(numbers.filter(({ font, gap }) => font !== numbers[0].font || Math.abs(gap) > 2)).toEqual([])
      expect((await (await tab.find('.table th')).getRect()).width).toBeLessThan(150)
      await tab.type('.quiz input', '5,7', Key.ENTER)
      expect(await tab.text('.quiz :is(.status, .answer > p)')).toBe('That is right. Divide.')
    })

    test('closes a menu by a click beside it', async () => {
      await open('long/story')
      await tab.driver.manage().window().setRect({ width: 700, height: 800 })
      try {
        await tab.click('.menu')
        const next = await tab.find('[rel=next]')
        await tab.evaluate((next) => next.scrollIntoView({ block: 'center' }), next)
        await tab.driver.actions().move({ origin: next }).click().perform()
        await soon(() => count(':popover-open')).toBe(0)
        expect(await tab.driver.getCurrentUrl()).toMatch(/story\.html$/)
      } finally {
        await tab.driver.manage().window().setRect({ width: 1280, height: 1000 })
      }
    })

    test.each(['file', 'http', 'strict'])('keeps theme and language from page to page, over %s', async (host) => {
      await open('class/tea', host)
      const theme = () => tab.evaluate(() => document.documentElement.dataset.theme)
      await tab.click('[data-action=theme]')
      const chosen = await theme()
      await tab.click('button[value=hi]')
      expect(await tab.text('.prose')).toMatch(/^हम 4 कप/)
      await open('class/charts', host)
      expect([chosen, await count('html[data-language=hi]')]).toEqual([await theme(), 1])
      expect(chosen).toMatch(/dark|light/)
      await tab.click('button[value=""]')
    })

    test('follows links on a host that rewrites addresses', async () => {
      await open('index', 'serve')
      await follow('main a[data-lesson="class/index"]', 'Class')
      await follow('main a[data-lesson="class/tea"]', 'Tea')
      expect(await runFirst()).toBe(asPublished)
    })
  })

  describe('an unedited run', () => {
    const lessons = [
      ...Object.keys(portable).filter((file) => file.endsWith('.md')),
      ...course.map((name) => `lessons/intro-to-ai/${name}`),
    ]
    test.each(lessons)('gives the published results of %s', async (file) => {
      await open(file.slice('lessons/'.length, -'.md'.length), file.includes('intro') ? 'file' : 'http')
      const shown = () =>
        tab.evaluate(() => [...document.querySelectorAll('.outputs > *')].map((output) => output.textContent))
      const published = await shown()
      const status = await runFirst()
      expect([await tab.texts('.fault'), await shown(), status]).toEqual([[], published, asPublished])
    })

    test.each(['strict', 'workerOnly'])('names the cause where the policy is %s', async (host) => {
      await open('class/tea', host)
      await runFirst()
      expect(await tab.text('.fault')).toMatch(
        /^This site's Content-Security-Policy does not let code run.*worker-src.*style-src/,
      )
    })
  })

  describe('a learner', () => {
    test('edits a cell, and prose, math and figures follow', async () => {
      await open('class/tea')
      await tab.press('#order', 'Edit')
      await tab.driver.actions().sendKeys('const more = 4', Key.ENTER).perform()
      expect(await tab.text('#order .cm-content')).toMatch(/^const more = 4 const cups/)
      expect(await tab.runEdited('#order', "const cups = record('cups', 8)")).toBe('Ran. What changed is marked.')
      expect(await tab.text('h1')).toBe('Tea for 8')
      expect(await tab.evaluate(() => document.querySelector('.prose > p math .changed').textContent)).toBe('2.000')
      await open('class/charts')
      await tab.runEdited('#data', "const top = record('top', 30)")
      expect(await count('figure.changed')).toBe(2)
    })

    test.each(['file', 'http'])('is told the line of each error, and what to do, over %s', async (host) => {
      await open('class/slips', host)
      const slips = [
        ['const more: number = cupz + 1', /cupz is not defined Line 2 .*Did you mean cups\?/],
        ['rows[5].a', /of undefined \(reading 'a'\) Line 2 .*before the dot/],
        ['const n = 1; n++', /Assignment to constant variable. Line 2 .*Make it with let/],
        ['Math.abs(early); const early = 1', /Line 2 .*Create early above/],
        ['rows.mapp(String)', /rows.mapp is not a function Line 2 .*Did you mean rows.map\?/],
        ["for (const row of readCsv('rows.csv')) {}", /Line 2 .*put await before/],
        ["const [row] = readCsv('rows.csv')", /Line 2 .*put await before/],
        ['const down = (n: number) => down(n - 1)\ndown(3)', /Line 2 .*keeps calling itself/],
        ["await readJson('rows.csv')", /rows.csv.* Line 2 /],
        [`setTimeout(() => { throw new Error('late') })${pause}`, /^Error: late Line 2 /],
        [`setTimeout(() => record('a b', 1))${pause}`, /cannot be the key of a value. Line 2 /],
        [`later()${pause}`, /^Error: in a helper/],
        [`Promise.reject(new Error('unheard'))${pause}`, /^Error: unheard Line 2 /],
        ['const = 1', /Line 2 .*A name is one word/],
      ]
      for (const [code, advice] of slips) {
        await tab.runEdited('#mine', `Math.abs(1)\n${code}`)
        expect.soft(await tab.text('#mine .fault'), code).toMatch(advice)
      }
    })

    test('stops an endless loop, finds it marked after a reload, resets it and undoes that', async () => {
      await open('class/slips', 'file')
      await tab.edit('#mine', "console.log('going in')\nwhile (true) {}")
      await tab.click('#mine .doRun')
      await soon(() => tab.text('#mine .output')).toBe('going in')
      expect(await tab.press('#mine', 'Stop')).toBe('Stopped.')
      await tab.reload()
      expect(await tab.text('#mine .unrun')).toMatch(/not from this code. Run it$/)
      await tab.press('#mine', 'Reset')
      await tab.reload()
      expect(await tab.text('#mine .code code')).toBe('1')
      await tab.press('#mine', 'Undo')
      expect(await tab.text('#mine .code code')).toContain('while (true)')
    })

    test.each(['file', 'http'])('solves an exercise and a quiz, and sees only true progress, over %s', async (host) => {
      await open('class/practice', host)
      await tab.evaluate(() => localStorage.clear())
      await tab.reload()
      expect(await tab.press(starter, 'Check')).toBe('Not yet: 1 of 3 checks pass.')
      await tab.edit(starter, solution)
      expect(await tab.press(starter, 'Check')).toBe('Every check passes. Well done!')
      await tab.click('.quiz [data-right] input')
      expect(await tab.press('.quiz', 'Submit')).toBe('That is right.')
      await tab.click('.finish')
      await tab.reload()
      expect(await count('.solved, .answer[open], .tick')).toBe(3)
      await follow('.practice-link', 'Practice ·')
      const isApart = engine === 'Firefox' && host === 'file'
      await soon(() => tab.text('.progress')).toMatch(isApart ? /^Opened from a file/ : /^2 of 3 solved/)
    })

    test.each(['file', 'http'])('works in two tabs, over %s', async (host) => {
      await open('class/practice', host)
      await tab.edit(starter, 'const double = 0')
      await tab.inAnotherTab(async () => {
        await open('class/practice', host)
        await tab.edit(starter, solution)
        await tab.type('.predict textarea', 'Two')
      })
      await soon(() => tab.evaluate(() => document.querySelector('.predict textarea').value)).toBe('Two')
      expect(await tab.text(`${starter} .cm-content`)).toContain('n + n')
    })

    test('goes back to a page whose work was cleared meanwhile', async () => {
      await open('class/practice')
      await tab.click('.quiz [data-right] input')
      await tab.type('.predict textarea', 'Two')
      await open('class/_practice')
      await tab.evaluate(() => localStorage.clear())
      await tab.driver.navigate().back()
      const answers = () => [document.querySelectorAll(':checked').length, document.querySelector('textarea')?.value]
      await soon(() => tab.evaluate(answers)).toEqual([0, ''])
    })

    test('goes back to an edit that was not run, and finds it marked', async () => {
      await open('class/tea')
      await tab.edit('#order', 'const cups = 8')
      await open('class/_practice')
      await tab.driver.navigate().back()
      await soon(() => tab.text('#order .unrun')).toMatch(/not from this code/)
    })

    test('downloads the notebook of an edit', async () => {
      await open('class/tea')
      await tab.edit('#order', "const cups = record('cups', 8)")
      // WebDriver cannot see downloads, so the file is taken on its way there.
      await tab.evaluate(() => {
        const { createObjectURL } = URL
        URL.createObjectURL = (blob) => {
          window.lastBlob = blob
          return createObjectURL(blob)
        }
        HTMLAnchorElement.prototype.click = () => {}
      })
      expect(await tab.press('.my-work', 'Download')).toBe('Downloaded.')
      expect(await tab.evaluate(() => window.lastBlob.text())).toContain('We pour 8 cups')
    })
  })
})
