// Random graphs of lessons that import and quote each other, under random edits.
import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { patient, serve } from '../support/dev.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { importing } from './importing.ts'

// A lesson imports from those after it here, which is not the order of their files.
const ids = ['e', 'a', '_d', 'f', 'b', '_c']
const small = fc.integer({ min: 0, max: 2 })
const parts = {
  imports: fc.uniqueArray(fc.tuple(fc.nat(ids.length - 1), fc.constantFrom('x', 'y')), {
    maxLength: 3,
    selector: String,
  }),
  quotes: fc.constantFrom('e', 'a', 'f', 'b'),
  x: small,
  data: small,
  comment: small,
  prose: small,
  throws: fc.constantFrom(false, false, true),
}
const edit = fc.tuple(
  fc.nat(ids.length - 1),
  fc.oneof(...Object.entries(parts).map(([name, each]) => fc.record({ [name]: each }))),
)
const importsOf = (model, at) => model[at].imports.filter(([from]) => from > at)

function sample(seed, rounds) {
  const start = fc.array(fc.record({ ...parts, throws: fc.constant(false) }), { minLength: 6, maxLength: 6 })
  const edits = fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: rounds, maxLength: rounds })
  return fc.sample(fc.tuple(start, edits), { seed, numRuns: 1, unbiased: true })[0]
}

function write(project, model) {
  for (const [at, { quotes, x, data, comment, prose, throws }] of model.entries()) {
    const imports = importsOf(model, at)
    const code = cell(
      ...imports.map(([from, name]) => importing(`${name} as ${name}${from}`, ids[from])),
      `export const x = [${[x, ...imports.map(([from, name]) => name + from)]}] // ${comment}`,
      `export const y = Number(await readText('${ids[at]}.txt'))`,
      "record('v', JSON.stringify([x, y]))",
      throws ? "throw new Error('Broken')" : '',
    )
    const files = { md: lesson(`Prose ${prose}: {{v}} and {{${quotes}.md#v}}.`, code), txt: `${data}` }
    for (const [extension, text] of Object.entries(files)) {
      const file = `lessons/${ids[at]}.${extension}`
      if (!project.has(file) || project.read(file) !== text) project.write(file, text)
    }
  }
}

const exported = (model, at) => ({
  x: [model[at].x, ...importsOf(model, at).map(([from, name]) => exported(model, from)[name])],
  y: model[at].data,
})

function cleanBuild(project) {
  const clean = new Project()
  fs.cpSync(project.path('lessons'), clean.path('lessons'), { recursive: true })
  return clean.build()
}

/** Applies each round of edits and calls `look`. If they break a lesson, it calls `look` before and after mending that. */
async function play(project, [model, rounds], look) {
  for (const round of [[], ...rounds]) {
    for (const [at, change] of round) model[at] = { ...model[at], ...change }
    for (const throwing of new Set([model.some(({ throws }) => throws), false])) {
      if (!throwing) model = model.map((each) => ({ ...each, throws: false }))
      write(project, model)
      await look(model, throwing)
    }
  }
}

test('builds give the site of a clean build, and run only the lessons that must', { timeout: 200_000 }, async () => {
  const project = new Project()
  /** By lesson, what its last good run depended on. */
  const cached = new Map()
  await play(project, sample(5, 8), (model, throwing) => {
    const keyOf = (at) => {
      const { x, data, comment } = model[at]
      const imports = importsOf(model, at).map(([from, name]) => [from, name, exported(model, from)[name]])
      return JSON.stringify([x, data, comment, imports])
    }
    const fails = (at) => model[at].throws || importsOf(model, at).some(([from]) => fails(from))
    const needed = new Set(ids.flatMap((id, at) => (id.startsWith('_') ? [] : at)))
    for (const at of needed) for (const [from] of importsOf(model, at)) needed.add(from)
    const stale = [...needed].filter((at) => !fails(at) && cached.get(at) !== keyOf(at))
    for (const at of stale) cached.set(at, keyOf(at))

    const { status, stdout, stderr } = project.run(['build', '--jobs', throwing ? '1' : '2'])
    expect(status, stderr).toBe(Number([...needed].some(fails)))
    if (status !== 0) return
    for (const at of cached.keys()) if (!needed.has(at)) cached.delete(at)
    expect(stdout.match(/(?<=^Ran lessons\/)\w+/gm)?.sort() ?? []).toEqual(stale.map((at) => ids[at]).sort())
    expect(project.values('e').v).toBe(JSON.stringify(Object.values(exported(model, 0))))
    const clean = cleanBuild(project)
    expect([project.files('site'), project.files('snapshots')]).toEqual([clean.files('site'), clean.files('snapshots')])
  })
})

test('`dev` comes to show the values that the lessons give', { timeout: 200_000 }, async () => {
  const project = new Project({ 'lessons/e.md': '' })
  const { get } = await serve(project)
  await play(project, sample(8, 25), async (model, throwing) => {
    if (throwing) return void (await get('/e.html'))
    const text = (id) => JSON.stringify(Object.values(exported(model, ids.indexOf(id))))
    for (const [at, id] of ids.entries()) {
      const shown = async () => (await get(`/${id}.html`)).text.replace(/<[^>]*>/g, '')
      const wanted = `Prose ${model[at].prose}: ${text(id)} and ${text(model[at].quotes)}.`
      if (!id.startsWith('_')) await expect.poll(shown, patient).toContain(wanted)
    }
  })
})
