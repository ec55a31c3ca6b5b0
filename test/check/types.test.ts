import fc from 'fast-check'
import { beforeAll, describe, expect, test } from 'vitest'
import { Project } from '../support/project.ts'
import { allowed, exercise, helpers } from './allowed.ts'
import { lessonOf, typeErrors } from './typed.ts'

const fileOf = (name) => `lessons/${name.replaceAll(' ', '-')}.md`
const brief = (errors) => errors.map(({ place, message }) => `${place.line}:${place.column} ${message}`)
const linesWith = (text, word) => text.split('\n').flatMap((line, index) => (line.includes(word) ? [index + 1] : []))

describe('what the cell rules allow', () => {
  const lessons = Object.fromEntries(Object.entries(allowed).map(([name, cells]) => [fileOf(name), lessonOf(cells)]))
  const slip = ";{ const slip: number = 'a' }"
  const isChecked = (code) => !/^(?:\/\/\| |:::)/.test(code)
  const spoilt = (cells) => lessonOf(cells.map((code) => (isChecked(code) ? `${code}\n${slip}` : code)))
  let errors = {}
  beforeAll(async () => {
    const others = Object.entries(allowed).map(([name, cells]) => [fileOf(`${name} spoilt`), spoilt(cells)])
    errors = await typeErrors({ ...helpers, ...lessons, ...Object.fromEntries(others) })
  }, 60_000)

  test('these lessons do run', () => {
    const { exercises: _, ...plain } = allowed
    const files = Object.entries(plain).map(([name, cells]) => [fileOf(name), lessonOf(cells)])
    expect(new Project({ ...helpers, ...Object.fromEntries(files) }).run(['build', '--quiet']).stderr).not.toContain(
      'error',
    )
  })

  test.each(Object.keys(allowed))('%s: no alarm, and an error in any cell is still found', (name) => {
    expect(brief(errors[fileOf(name)])).toEqual([])
    const found = errors[fileOf(`${name} spoilt`)].map(({ place }) => place.line)
    expect(found).toEqual(linesWith(spoilt(allowed[name]), slip))
  })
})

describe('real errors', () => {
  const cases = {
    'the new type': [
      ['const x = 1', "const x = 'a'; const y = { x }; y.x.toFixed()"],
      "6:37 Type error: Property 'toFixed' does not exist on type 'string'",
    ],
    'the old type': [
      ["const x = 'a'", 'const x = x.toFixed()'],
      "6:13 Type error: Property 'toFixed' does not exist on type '\"a\"'",
    ],
    'a later function': [
      ["const f = () => g('a')", 'function g(n: number) {}'],
      "2:19 Type error: Argument of type 'string'",
    ],
    'a function whose variable kept its type': [
      ['const k = 1\nconst f = (n: number) => n * k\nf(1)', "const k = 2\nf('a')"],
      "9:3 Type error: Argument of type 'string'",
    ],
    'a replaced class by its own name': [
      ['class A {}', 'class A { a = 1 }\nconst n: number = new A()'],
      "7:7 Type error: Type 'A' is not assignable to type 'number'.",
    ],
    'a constant': [
      ['let x = 1', 'const x = 2\nconst f = () => { x = 3 }'],
      "7:19 Type error: Cannot assign to 'x' because it is a constant.",
    ],
    'an untyped parameter': [['function f(x) {}'], "2:12 Type error: Parameter 'x' implicitly has an 'any' type."],
    'a missing value': [['[1].at(0).toFixed()'], "2:1 Type error: Object is possibly 'undefined'."],
    'the kit': [
      ["claim('a', 1)"],
      "2:12 Type error: Argument of type 'number' is not assignable to parameter of type 'boolean'.",
    ],
    Plot: [
      ['Plot.dot([], { r: 1, strokeWidht: 2 })'],
      '2:22 Type error: Object literal may only specify known properties',
    ],
    Node: [["import { join } from 'node:path'\njoin(1)"], "3:6 Type error: Argument of type 'number'"],
    'a typed package': [["import { size } from 'typed'\nsize.trim()"], "3:6 Type error: Property 'trim'"],
    'a name of another lesson': [['const f = () => fib'], "2:17 Type error: Cannot find name 'fib'."],
    'a column in a quote, after options and wide characters': [
      ["```\n```\n> ```ts\n> //| echo: false\n> const s = '😀é'; s.nope\n> ```"],
      "5:22 Type error: Property 'nope'",
    ],
    'a solution': [['const n = 1', exercise('', 'n.trim()', "claim('a', true)")], "11:3 Type error: Property 'trim'"],
    'a lesson named like.d.ts': [['[].nope'], "2:4 Type error: Property 'nope'"],
    'a check': [[exercise('', '', 'output.nope')], "11:8 Type error: Property 'nope' does not exist on type 'string'."],
    'a cell above an exercise, once': [
      ["const n: number = ''", exercise('', '', "claim('a', true)")],
      "2:7 Type error: Type 'string'",
    ],
    'a name of an exercise below it': [
      [exercise('', 'const own = 1', "claim('a', true)"), 'const f = () => own'],
      "16:17 Type error: Cannot find name 'own'.",
    ],
  }
  let errors = {}
  beforeAll(async () => {
    errors = await typeErrors({
      ...helpers,
      ...Object.fromEntries(Object.entries(cases).map(([name, [cells]]) => [fileOf(name), lessonOf(cells)])),
      'lessons/one.md': lessonOf(["import './lib/wrong.ts'\nconst fib = 1"]),
      'lessons/two.md': lessonOf(["import './lib/wrong.ts'"]),
      'lessons/lib/wrong.ts': "// é\r\nexport const n: number = 'a'\r\n",
    })
  }, 60_000)

  test.each(Object.keys(cases))('%s', (name) => {
    expect(brief(errors[fileOf(name)])).toEqual([expect.stringContaining(cases[name][1])])
  })

  test('a helper file, once and at its own line', () => {
    expect(brief(errors['lessons/lib/wrong.ts'])).toEqual([
      "2:14 Type error: Type 'string' is not assignable to type 'number'.",
    ])
  })
})

test('in any run of redeclarations, a use is an error just when the latest declaration has another type', async () => {
  const kinds = [
    ['1', 'toFixed'],
    ["'a'", 'trim'],
    ['[1]', 'pop'],
  ]
  const step = fc.record({
    name: fc.constantFrom('a', 'table', 'name', 'Set'),
    keyword: fc.constantFrom('const', 'let', 'var', 'export const'),
    form: fc.constantFrom(
      (n, v) => `${n} = ${v}`,
      (n, v) => `{ ${n} } = { ${n}: ${v} }`,
      (n, v) => `[${n}] = [${v}]`,
    ),
    kind: fc.constantFrom(...kinds),
    uses: fc.array(fc.tuple(fc.nat(), fc.constantFrom(...kinds), fc.nat(2)), { maxLength: 3 }),
  })
  const ways = [(n) => n, (n) => `({ ${n} }).${n}`, (n) => `[0].map(() => ${n})[0]`]
  const lessons = fc.sample(fc.array(step, { minLength: 2, maxLength: 10 }), { seed: 7, numRuns: 150 }).map((steps) => {
    const latest = new Map()
    const usesOf = (uses) =>
      uses.flatMap(([pick, [, method], way]) => {
        const name = [...latest.keys()][pick % latest.size]
        return name ? [`;${ways[way](name)}.${method}()${latest.get(name) === method ? '' : ' // wrong'}`] : []
      })
    return lessonOf(
      steps.map(({ name, keyword, form, kind, uses }) => {
        const before = usesOf(uses)
        latest.set(name, kind[1])
        return [...before, `${keyword} ${form(name, kind[0])}`, ...usesOf(uses)].join('\n')
      }),
    )
  })
  const errors = await typeErrors(Object.fromEntries(lessons.map((text, index) => [fileOf(`${index}`), text])))
  lessons.forEach((text, index) => {
    expect(
      errors[fileOf(`${index}`)].map(({ place }) => place.line),
      text,
    ).toEqual(linesWith(text, '// wrong'))
  })
})

test('a lesson of 500 branching cells is checked to its end', async () => {
  const branches = 'for (const n of data) { if (n > total) total = n; else if (n < 0) console.log(n) }\n'.repeat(3)
  const cells = Array.from({ length: 500 }, () => `const data = data.map((n) => n + first)\n${branches}`)
  const errors = await typeErrors({
    'lessons/a.md': lessonOf(['const data = [1]\nlet first = 1, total = 0', ...cells, 'first.trim()']),
  })
  expect(brief(errors['lessons/a.md'])).toEqual([
    expect.stringContaining("Property 'trim' does not exist on type 'number'"),
  ])
})

test('what a lesson declares as global is its own, and a helper that all import is reported once', async () => {
  const declaring = (type, use) =>
    lessonOf([`import './wrong.ts'\ndeclare global { var shared: ${type} }`, `shared.${use}()`])
  const errors = await typeErrors({
    'lessons/a.md': declaring('number', 'toFixed'),
    'lessons/b.md': declaring('string', 'trim'),
    'lessons/c.md': lessonOf(['shared', 'Plot.nothing()']),
    'lessons/wrong.ts': "export const n: number = 'one'",
  })
  expect(Object.values(errors).map(brief)).toEqual([
    [],
    [],
    [
      "2:1 Type error: Cannot find name 'shared'.",
      "6:6 Type error: Property 'nothing' does not exist on type 'typeof Plot'.",
    ],
    ["1:14 Type error: Type 'string' is not assignable to type 'number'."],
  ])
})
