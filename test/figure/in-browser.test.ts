// The compiled scripts that draw and guard a figure in a reader's browser, against the source in Node.
import fs from 'node:fs'
import path from 'node:path'
import { format } from 'node:util'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { format as workerFormat } from '../../build/executor/worker/format.ts'
import { parts as workerParts } from '../../build/executor/worker/page.ts'
import { inlineSvg } from '../../build/figure/output.ts'
import { libraryParts } from '../../build/package/entries.ts'
import { interactive, press, runEdited, siteOf } from '../learner/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { cell } from '../support/markdown.ts'
import { Project, repository } from '../support/project.ts'
import { gallery } from './gallery.ts'
import { samples } from './samples.ts'
import { draw } from './support.ts'

const read = (file) => fs.readFileSync(path.join(repository, file), 'utf8')
const codeOf = (name) => read(`test/figure/${name}.ts`).replace(/^(?:import .*|export )/gm, '')
const sources = `const all = { ...(() => { ${codeOf('gallery')}; return gallery })() }
  ${codeOf('samples')}
  for (const [part, group] of Object.entries(samples)) for (const name in group) all[part + '-' + name] = group[name]`

const galleryParts = { tree: ['geometry'], contours: ['geometry'], drawing: ['svgo'] }
const figures = [
  ...Object.entries(gallery).map(([name, make]) => ({ ...draw(make(), name), parts: galleryParts[name] ?? [] })),
  ...Object.entries(samples).flatMap(([part, group]) =>
    Object.entries(group).map(([name, make]) => ({
      ...draw(make(), `${part}-${name}`),
      parts: part === 'none' ? [] : [part],
    })),
  ),
]

test('what every figure needs weighs at most 150 kB', () => {
  const sizes = ['drawing', 'figures'].map((name) => gzipSync(read(`dist/browser/${name}.js`)).length)
  expect(sizes[0] + sizes[1]).toBeLessThanOrEqual(150_000)
})

test('primitives print as in Node', () => {
  workerParts.set('inspector', { format })
  const text = fc.string({ unit: fc.constantFrom('%', 's', 'd', ' ', "'", '\n') })
  const value = fc.oneof(text, fc.double(), fc.bigInt(), fc.constantFrom(-0, true, null, undefined))
  const property = fc.property(fc.array(value), (values) => workerFormat(...values) === format(...values))
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

describeInBrowser('the scripts for figures', (newPage) => {
  let page = null
  beforeAll(async () => {
    // Where there is a window, as there is not in a worker, Plot shifts marks by half a pixel on a coarse screen.
    page = await newPage({ deviceScaleFactor: 2 })
    for (const file of ['drawing.js', 'figures.js', ...Object.keys(libraryParts)]) {
      const script = await page.addScriptTag({ content: read(`dist/browser/${file}`) })
      await script.evaluate((element, id) => Object.assign(element, { id }), path.basename(file, '.js'))
    }
    await page.evaluate(`{
      const loaded = {}
      var asked = new Set()
      const part = (name) => loaded[name] ??= document.getElementById(name).delivery((other) => asked.add(other) && part(other))
      var { Plot, drawFigure } = part('drawing')
      var { guardedDrawing } = part('figures')
      var makers = (() => { ${sources}; return all })()
      var parsed = (innerHTML) => Object.assign(document.createElement('template'), { innerHTML }).content.firstChild
      var guarded = (...values) => {
        const steps = guardedDrawing(...values)
        for (let pauses = 0; ; pauses++) {
          const { done, value } = steps.next()
          if (done) return { drawing: value, pauses }
        }
      }
    }`)
  })

  test("draw the build's figures, whatever was drawn before, and ask only for the parts that each needs", async () => {
    for (const { name, svg, parts } of [...figures, ...figures.toReversed()]) {
      const drawn = await page.evaluate((name) => {
        const { svg } = drawFigure(name, makers[name](), {}, () => {})
        const parts = [...asked]
        asked.clear()
        return { name, svg, parts }
      }, name)
      expect(drawn).toEqual({ name, svg, parts })
    }
  })

  test('the guard gives the elements that the build publishes, and knows them again', async () => {
    for (const figure of figures) {
      const { pauses, ...found } = await page.evaluate(
        ([figure, html]) => {
          const { drawing, pauses } = guarded(figure, figure.name)
          const isKept = (published) => guarded(figure, 'live', published).drawing === published
          const withLast = (change) => {
            const published = parsed(html)
            change([...published.querySelectorAll('*')].at(-1))
            return published
          }
          const others = [(last) => last.remove(), (last) => last.after(last.cloneNode()), (last) => (last.id = 'x')]
          const kept = [parsed(html), ...others.map(withLast)].map(isKept)
          return { name: figure.name, isEqual: drawing.isEqualNode(parsed(html)), kept, pauses }
        },
        [figure, inlineSvg(figure, undefined)],
      )
      expect(found).toEqual({ name: figure.name, isEqual: true, kept: [true, false, false, false] })
      expect(pauses).toBeGreaterThanOrEqual(Math.floor(figure.svg.split('\n').length / 200))
    }
  })

  test.each([
    ['<script>1</script>', 'may not hold <script>'],
    ['<circle OnClick="1"/>', 'event attribute onclick'],
    ['<a href="&#106;avascript:1"/>', 'outside itself'],
    ['<use href="#elsewhere"/>', 'outside itself'],
    ['<set attributeName="href" to="#a"/>', 'may not animate href'],
    ['<title><img src="x"/></title>', 'may not hold <img>'],
    ['<circle r=1 onclick=1>', 'changed after it was drawn'],
    ['<g></a>', 'changed after it was drawn'],
    ['<g>'.repeat(300), 'nested more than'],
  ])('the guard refuses %.30s, even late in a large figure', async (markup, message) => {
    const svg = `<svg viewBox="0 0 9 9"><g>${'\n<circle r="1"/>'.repeat(700)}${markup}</g></svg>`
    await expect(page.evaluate((svg) => guarded({ name: 'f', svg }, 'live'), svg)).rejects.toThrow(message)
  })
})

describeInBrowser('a lesson with every figure', (newPage) => {
  const drawAll = "for (const name in all) figure(name, all[name](), { alt: 'A sample.' })"
  const lessons = {
    'lessons/all.md': interactive(cell(...sources.split('\n'), drawAll)),
    'lessons/plain.md': interactive(cell("figure('f', Plot.lineY([1, 3, 2]), { alt: 'A line.' })")),
  }
  const open = siteOf(new Project(lessons), newPage)

  test('runs as published', async () => {
    const page = await open('all')
    expect(await press(page.locator('.cell'), 'Run')).toBe('Ran. The results are as published.')
    expect(await page.locator('figure:not(.changed)').count()).toBe(figures.length)
  })

  test('an edit gets the parts that the published lesson did without', async () => {
    const page = await open('plain')
    await runEdited(page.locator('.cell'), "figure('f', Plot.tree(['a/leaf']), { alt: 'A tree.' })\nconsole.log([1])")
    expect(await page.locator('figure.changed').textContent()).toContain('leaf')
    expect(await page.locator('.outputs pre').textContent()).toBe('[ 1 ]')
  })
})
