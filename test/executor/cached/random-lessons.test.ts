// Random lessons give the same results with `cache: true` as without, before and after an edit, or are refused.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { cell, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

/** By kind of value: ways to make one, to change one, and to look at one. `$` is a variable of that kind. */
const kinds = {
  list: {
    make: ['[1, 2]', '[{ n: 1 }, { n: 2 }]', '$.slice(1)', '$', '[$, $]', 'new Float64Array(2)', 'LIST'],
    change: ['$[0] = 7', '$.reverse()', 'Object($[1]).n++'],
    look: ['$', '$ === $', '$[1] === $[0]'],
  },
  source: {
    make: [
      'rng(3).random',
      'rng(4).gauss',
      'Math.random',
      'counter()',
      'next',
      '$',
      '() => 5',
      '() => ++total',
      'new Box().up',
    ],
    change: ['$()'],
    look: ['$()'],
  },
  box: {
    make: ['new Box()', '{ n: 1, up() { return ++this.n } }', '$'],
    change: ['$.up()'],
    look: ['$.up()'],
  },
  number: {
    make: ['total', '(total += 2)', 'Math.random()', 'next()', '$ + 1'],
    change: ['total += $'],
    look: ['$', 'total'],
  },
}

const preamble = [
  "import { LIST, next } from './state.ts'",
  'let total = 0',
  'const counter = () => { let count = 0; return () => ++count }',
  'class Box { #n = 0; up = () => ++this.#n }',
  'const list0 = [{ n: 1 }, { n: 2 }], source0 = rng(1).gauss, box0 = new Box(), number0 = 1',
]

const statement = fc.tuple(
  fc.constantFrom('list', 'list', 'list', 'number', 'number', 'source', 'source', 'box'),
  fc.constantFrom('make', 'make', 'change', 'look'),
  fc.nat(),
  fc.nat(),
)
const statements = fc.array(statement, { minLength: 2, maxLength: 5 })
const lessons = fc.record({
  cells: fc.array(fc.tuple(fc.boolean(), statements), { minLength: 2, maxLength: 3 }),
  edit: fc.tuple(fc.integer({ min: 2, max: 4 }), statements),
})

/** Names repeat, so later cells also declare them again. */
function source(cells, option) {
  const known = ['list0', 'source0', 'box0', 'number0']
  const written = cells.map(([isCached, steps], index) => {
    const declared = new Set()
    const lines = steps.flatMap(([kind, action, choice, pick]) => {
      const names = known.filter((name) => name.startsWith(kind))
      const forms = kinds[kind][action].filter((form) => names.length > 0 || !form.includes('$'))
      let used = pick
      const code = forms[choice % forms.length]?.replaceAll('$', () => names[used++ % names.length])
      if (!code || action !== 'make') return code ? (action === 'look' ? `console.log(${code});` : `${code};`) : []
      const name = `${kind}${pick % 3}`
      if (declared.has(name)) return []
      declared.add(name)
      if (!known.includes(name)) known.push(name)
      return `const ${name} = ${code};`
    })
    return cell((isCached || index === 1) && option ? option : '', ...lines)
  })
  const looks = known
    .filter((_, at) => at % 4 === 0)
    .map((name) => `console.log(${kinds[name.slice(0, -1)].look[0].replace('$', name)});`)
  return lesson(cell(...preamble), ...written, cell(...looks))
}

const seed = Number(process.env.SHOWWORK_SEED ?? 14)

test(`random lessons and edits, from seed ${seed}`, { timeout: 240_000 }, () => {
  const samples = fc.sample(lessons, { seed, numRuns: 60 })
  const helper = { 'lessons/state.ts': 'let count = 0\nexport const next = () => ++count\nexport const LIST = [3, 4]' }
  const [plain, cached] = [new Project(helper), new Project(helper)]
  const counts = { same: 0, refused: 0, skipped: 0 }

  function build(project, versions, option) {
    for (const [at, cells] of versions.entries()) project.write(`lessons/${at}.md`, source(cells, option))
    const result = JSON.parse(project.run(['build', '--json']).stdout)
    // A build that fails writes nothing, so the others are built again without those lessons.
    for (const { place } of result.diagnostics) project.write(place.file, 'Refused.')
    project.build()
    return result
  }

  const edited = samples.map(({ cells, edit: [at, steps] }) =>
    cells.map((each, index) => (index === at ? [each[0], steps] : each)).concat([[false, steps]]),
  )
  for (const versions of [samples.map(({ cells }) => cells), edited]) {
    expect(build(plain, versions).diagnostics).toEqual([])
    const { diagnostics, runs } = build(cached, versions, '//| cache: true')
    expect(diagnostics.filter(({ code }) => code !== 'cached-cell')).toEqual([])
    for (const at of versions.keys()) {
      const file = `lessons/${at}.md`
      const isRefused = diagnostics.some(({ place }) => place.file === file)
      if (!isRefused) expect(cached.snapshot(at), cached.read(file)).toEqual(plain.snapshot(at))
      counts[isRefused ? 'refused' : 'same']++
      if (!isRefused && runs[file]?.restored) counts.skipped++
    }
  }
  // Refusing everything, or skipping nothing, would pass too.
  expect(counts.same).toBeGreaterThan(40)
  expect(counts.skipped).toBeGreaterThan(15)
})
