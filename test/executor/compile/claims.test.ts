import { format } from 'node:util'
import { runInThisContext } from 'node:vm'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { annotate } from '../../../build/executor/compile/rewrite/annotate.ts'
import { Execution, PROGRAM } from '../../../build/executor/execution.ts'
import { describeOperands } from '../../../build/executor/node/runner/operands.ts'
import { runCells } from '../../../build/executor/run-cells.ts'
import { cell, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

function framesOf({ stack }) {
  const places = [...stack.matchAll(/showwork:lesson:(\d+):(\d+)/g)]
  return places.map(([, line, column]) => ({ file: PROGRAM, line: +line, column: +column }))
}

function run(cells, options = { annotate }) {
  const modules = { import: async () => execution.kit }
  const execution = new Execution({ variation: 0, format, modules, framesOf, describeOperands })
  const evaluate = (code) => runInThisContext(code, { filename: PROGRAM })
  const sources = cells.map((code) => ({ code }))
  return runCells(execution, sources, { ...options, evaluate })
}

async function operands(...cells) {
  const { diagnostics } = await run(cells)
  return diagnostics.map(({ operands, message }) => operands?.join('; ') ?? message)
}

const given = `const a = 1.5, b = 1, ok = false, xs = [3, 4], fit = { r2: 0.4, names: ['x'] }, none = null
const rows = [{ age: 3 }, { age: -1 }, { age: 5 }], sum = (all) => all.reduce((x, y) => x + y)
let count = 0; const next = () => ++count`

test.each([
  ['a >= 2', 'a = 1.5'],
  ['(a as number) < b!', 'a = 1.5; b = 1'],
  ['Math.abs(a - b) < 0.01', 'Math.abs(a - b) = 0.5; a = 1.5; b = 1'],
  ['a * 2 + b === -1', 'a * 2 + b = 4; a = 1.5; b = 1'],
  ['fit.r2 > 0.9 && a > 0', 'fit.r2 = 0.4'],
  ['ok || !(xs[b] < sum(xs))', 'ok = false; xs[b] = 4; b = 1; sum(xs) = 7; xs = [ 3, 4 ]'],
  ['1 < a && a < 1.2', 'a = 1.5'],
  ['next() > next()', 'next() = 1; next() = 2'],
  ["fit.names.includes('y')", "fit.names = [ 'x' ]"],
  ['none?.names.includes(a) === true', 'none?.names.includes(a) = undefined'],
  ["typeof undeclared === 'string'", "typeof undeclared = 'undefined'"],
  ['(await sum(xs)) > 9', 'await sum(xs) = 7; xs = [ 3, 4 ]'],
  ['xs\n  .length >\n  5', 'xs.length = 2'],
  ['[...rows].every((row) => row.age > 0)', 'row = { age: -1 }; row.age = -1'],
  ['![...xs].some((x) => x > 3)', '[...xs].some((x) => x > 3) = true; x = 4'],
  ['[...xs].every((x) => x > 0) && ok', '[...xs].every((x) => x > 0) = true; ok = false'],
  ['ok', ''],
])('%s shows %j', async (condition, expected) => {
  expect(await operands(given, `claim('It holds', ${condition})`)).toEqual([expected])
})

test('long values are cut, and showing a value runs none of its code', async () => {
  const [long, sly] = await operands(
    "const text = 'x'.repeat(1e6), many = Array(1e6).fill(7); claim('Long', text === many)",
    "const trap = { get n() { throw 1 }, [Symbol.for('nodejs.util.inspect.custom')]: () => record('ran', 1) }",
    "claim('Sly', trap === null)",
  )
  expect(long).toBe(`text = '${'x'.repeat(98)}…; many = [ 7, 7, 7, 7, 7, 7, ... 999994 more items ]`)
  expect(sly).toMatch(/^trap = \{ n: \[Getter\], /)
})

test('recursive and concurrent calls each show their own', async () => {
  const recursive = "function down(n) { claim('Low', n > (n > 0 ? down(n - 1) : 5)); return 9 }\nvoid down(1)"
  expect((await operands(recursive)).map((shown) => shown.split('; ')[0])).toEqual(['n = 0', 'n = 1'])
  const concurrent = "await Promise.all([1, 2].map(async (n) => claim('Late', n > await 5)))"
  expect(await operands(concurrent)).toEqual(['n = 1; await 5 = 5', 'n = 2; await 5 = 5'])
})

test("only the kit's claim is changed, by whatever name", async () => {
  const own = '(...all) => record(`given`, all.length)'
  for (const cells of [
    [`const n = 1, claim = ${own}`, "claim('Mine', n > 2)"],
    [`const n = 1; ((claim) => claim('Mine', n > 2))(${own})`],
    ["const n = 1, later = () => claim('Mine', n > 2)", `const claim = ${own}`, 'later()'],
  ]) {
    const { recording } = await run(cells)
    expect(recording.cells.flatMap(({ values }) => values)).toMatchObject([{ raw: '2' }])
  }
  expect(await operands("const n = 1; claim('Above', n > 2)", 'const claim = 5')).toEqual(['n = 1'])
  expect(await operands("import { claim as say } from 'showwork'; const n = 1; say('It', n > 2)")).toEqual(['n = 1'])
})

test('any condition does the same in the same order, and fails with the same words at the same place', async () => {
  const leaves = ['a', 'ok', 'none', 'xs', '2', 'next()', 'count++', 'fit.r2', 'fit.no.such', 'missing', 'sum(xs)']
  const { expression } = fc.letrec((tie) => {
    const of = (count, join) => fc.tuple(...Array(count).fill(tie('expression'))).map((parts) => join(...parts))
    const operator = fc.constantFrom('<', '===', '&&', '||', '+', '??', '>=\n', ',')
    return {
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...leaves),
        fc.tuple(tie('expression'), operator, tie('expression')).map((parts) => `(${parts.join(' ')})`),
        of(1, (x) => `!${x}`),
        of(1, (x) => `(await ${x})`),
        of(1, (x) => `await xs.includes(${x})`),
        of(1, (x) => `(await fit.absent).at(${x})`),
        of(1, (x) => `log(${x})`),
        of(1, (x) => `xs[${x}]`),
        of(1, (x) => `fit.names.absent(${x})`),
        of(1, (x) => `none?.at(${x})`),
        of(1, (x) => `xs.every((x) => log(x) > ${x.replaceAll('await', '')})`),
        of(3, (x, y, z) => `(${x} ? ${y} : ${z})`),
      ),
    }
  })
  const outcome = async (condition, options) => {
    const log = 'const log = (value) => (record(`at${next()}`, String(value)), value)'
    const { recording, diagnostics } = await run([`${given}\n${log}`, `claim('It', !${condition})\ncount`], options)
    return { recording, diagnostics: diagnostics.map(({ message, frames }) => ({ message, frames })) }
  }
  const isAlike = fc.asyncProperty(expression, async (condition) => {
    expect(await outcome(condition, { annotate })).toEqual(await outcome(condition, {}))
  })
  await fc.assert(isAlike, { seed: 1, numRuns: 400 })
})

test('a build shows them, from a cached cell too, and so does a check with other seeds', () => {
  const slow = cell('//| cache: true', 'const xs = [0.461 * 2]', "claim('Good', xs.every((acc) => acc >= 0.93))")
  const project = new Project(lesson(slow, cell('xs.length')))
  expect([project.fails(), project.fails()]).toEqual(Array(2).fill(expect.stringContaining('\n  acc = 0.922\n')))

  project.write('lessons/a.md', cell('const draw = rng(1).random()', "claim('Low', draw < 0.2)"))
  expect(project.build().fails(['check', '--seeds', '5'])).toMatch(/\n {2}with seed \d, draw = 0\.[2-9]/)
})
