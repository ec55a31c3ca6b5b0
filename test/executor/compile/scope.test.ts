import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { run } from '../run-in-process.ts'

const throwing = (code) => ({ code, mustThrow: true })

describe('one scope for the lesson', () => {
  test.each([
    ['a const declared again from itself', ['const a = [1, 2]', 'const a = a.map((n) => n * 2)', 'a'], '[ 2, 4 ]'],
    ['an earlier function and a new value', ['const a = 1; const f = () => a', 'let a = 2', 'f()'], '2'],
    ['a function that calls a later one', ['function f() { return g() }', 'function g() { return 3 }', 'f()'], '3'],
    ['a function used above its line', ['const a = f(); function f() { return 4 }', 'a'], '4'],
    ['functions side by side', ['f();function f(){return g()}function g(){return 5}f()'], '5'],
    [
      'a function replaced for its own recursion',
      ['function f(n) { return n ? f(0) : 1 } const old = f', 'function f() { return 2 }', 'old(1)'],
      '2',
    ],
    [
      'patterns that mix old and new names',
      ['const a = 1', 'const { a, b = a, ...c } = { a: 2, d: 3 }, [e] = [b]', '[a, b, c, e]'],
      '[ 2, 2, { d: 3 }, 2 ]',
    ],
    ['a let declared again without a value', ['let a = 1', 'let a\n;[a]'], '[ undefined ]'],
    ['a var in a loop head', ['const i = 9', 'for (var i = 0; i < 3; i++);', 'i'], '3'],
    ['a var in a for-of', ['let i', 'for (var i of [7]) {}', 'i'], '7'],
    ['a var in a block', ['const a = 1', 'if (a) { var a = 2 }', 'a'], '2'],
    ['a class declared again', ['class A { static n = 1 }', 'class A { static n = A.name }\n[A.n].length', 'A.n'], 'A'],
    [
      'a class that extends its earlier self',
      ['class A { a = 1 }', 'class A extends A { b = 2 }', 'new A()'],
      'A { a: 1, b: 2 }',
    ],
    ['a bracket after an interface', ['let a = [5]\ninterface I {\n}\n[0].map(String)', 'a'], '[ 5 ]'],
    ['a bracket after a type', ['let a = 1\ntype T = 1; // note\n(() => a++)()', 'a'], '2'],
    ['a bracket after a modifier', ["class A {\n  a = 1\n  readonly ['b'] = 2\n}", 'new A()'], 'A { a: 1, b: 2 }'],
    ['a member called type', ['function f(a: {\n  type: 1\n}) {}\n;[f]', 'f.length'], '1'],
    ['an enum of computed strings', ["enum E { A = 'a', B = A, C = `c` }", 'E'], "{ A: 'a', B: 'a', C: 'c' }"],
    ['an enum declared again', ['enum E { A }', 'enum E { B }', 'Object.keys(E)'], "[ '0', 'B' ]"],
    [
      'an enum beside a namespace',
      ['enum E { A }', 'namespace N { export const n = 1 }\nenum E { B }', '[N.n, E.A, E.B]'],
      '[ 1, undefined, 0 ]',
    ],
    ['an import declared again', ["import { sep } from 'node:path'", 'const sep = sep.length', 'sep'], '1'],
    ['an import below its use', ["const a = basename('/x/y')\nimport { basename } from 'node:path'", 'a'], 'y'],
    [
      'a type imported without the word',
      ["import { ParsedPath, sep } from 'node:path'", 'const p: ParsedPath | 1 = 1; p'],
      '1',
    ],
    ["a name of the kit's, once the kit has been used", ["record('a', 1)", 'const record = 2', 'record'], '2'],
    [
      'a global, once it has been used',
      ['const s = new Set([1]).size', 'class Set { size = 9 }', 's + new Set().size'],
      '10',
    ],
    [
      'an inner name that shadows a const',
      ['const a = 1', 'const a = 2; function f(a) { a++; { let a; a = 0 } return a }', 'f(a)'],
      '3',
    ],
    [
      'export before anything',
      ['export const a = 1; export function f() {} export default class B {} export { a as z }', '[a, f, B]'],
      '[ 1, [Function: f], [class B] ]',
    ],
    ['a decorator', ['const tag = (value: any) => { value.tag = 1 }\n@tag class A {}', '(A as any).tag'], '1'],
    ['type arguments that are also JavaScript', ['const f = (n) => n', 'f<Date>(7)'], '7'],
    ['a cell that starts with a bracket', ['const a = 1', '[a].length'], '1'],
    ['a comment at the end', ['const a = 1 // one', 'a // again'], '1'],
    [
      'what a cell declared before it threw',
      [throwing('const a = 1; function f() { return a } throw 0'), 'f() + a'],
      '2',
    ],
  ])('%s', async (_, cells, expected) => {
    const { outputs, error } = await run(...cells)
    expect([error, outputs.at(-1)]).toEqual([undefined, expected])
  })

  test.each([
    [['const a = 1', 'a = 2'], 'TypeError: Assignment to constant variable.'],
    [['const a = 1', 'a++', 'let a = 3'], 'TypeError: Assignment to constant variable.'],
    [['let a = 1', 'const a = 2', '({ a } = { a: 3 })'], 'TypeError: Assignment to constant variable.'],
    [['let a', 'const a = 2', 'for (a of [1]);'], 'TypeError: Assignment to constant variable.'],
    [["import { sep } from 'node:path'", "sep = ''"], 'TypeError: Assignment to constant variable.'],
    [['a', 'const a = 1', 'const a = 2'], "ReferenceError: Cannot access 'a' before initialization"],
    [['a; const a = 1', 'const a = 2'], "ReferenceError: Cannot access 'a' before initialization"],
    [['f()', 'function f() {}'], "ReferenceError: Cannot access 'f' before initialization"],
    [['undeclared = 1'], 'ReferenceError: undeclared is not defined'],
    [["import { sepp } from 'node:path'"], '`node:path` has no export named `sepp`.'],
    [['let a; let a'], 'Syntax error: `a` has already been declared.'],
    [[throwing('1')], 'This cell has `error: true`, but it did not throw.'],
  ])('%j fails as a module would', async (cells, message) => {
    expect((await run(...cells)).error).toBe(message)
  })

  test('a cell that must throw shows the same errors', async () => {
    const cells = ['const a = 1; a = 2', 'b; let b', 'const = 1', "throw 'up'"].map(throwing)
    expect((await run(...cells)).outputs).toEqual([
      'TypeError: Assignment to constant variable.',
      "ReferenceError: Cannot access 'b' before initialization",
      'SyntaxError: Expected identifier but found "="',
      "Uncaught 'up'",
    ])
  })

  test('only a final expression with a value shows', async () => {
    const cells = [
      '1; 2',
      'let a; a = 3',
      'a++',
      "record('k', 4)",
      "(await record('k', 4))",
      'undefined',
      'null',
      "'text'",
    ]
    expect((await run(...cells)).outputs).toEqual(['2', '', '', '', '', '', 'null', 'text'])
    expect((await run('function table() { return 5 }', 'table()')).outputs).toEqual(['', '5'])
  })
})

const forms = {
  const: (name, value) => `const ${name} = ${value}`,
  let: (name, value) => `let ${name} = ${value};`,
  var: (name, value) => `var ${name} = ${value}`,
  'const pattern': (name, value) => `export const { v: [${name}] } = { v: [${value}] }`,
  assign: (name, value) => `${name} = ${value}`,
  'assign pattern': (name, value) => `;({ ${name} } = { ${name}: ${value} })`,
}

test('any order of declarations and assignments behaves as a notebook', async () => {
  const name = fc.constantFrom('a', 'b', 'c')
  const step = fc.record({ form: fc.constantFrom(...Object.keys(forms)), name, from: name, add: fc.nat(9) })
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 10 }), async (steps) => {
      const state = { a: 1, b: 2, c: 3 }
      const constants = new Set(['a'])
      const expected = {}
      const cells = ['const a = 1; let b = 2; var c = 3\nfunction all() { return [a, b, c].join() }']
      let fails = false
      steps.forEach(({ form, name, from, add }, index) => {
        cells.push(`${forms[form](name, `${from} + ${add}`)}\nrecord('s${index}', all())`)
        fails ||= form.startsWith('assign') && constants.has(name)
        if (fails) return
        if (!form.startsWith('assign')) constants[form.startsWith('const') ? 'add' : 'delete'](name)
        state[name] = state[from] + add
        expected[`s${index}`] = Object.values(state).join()
      })
      const { values, error } = await run(...cells)
      expect([values, error]).toEqual([expected, fails ? 'TypeError: Assignment to constant variable.' : undefined])
    }),
    { seed: 20, numRuns: 300 },
  )
})

test.each([
  ['is given a string', 'typeof output', 'string'],
  ['may mention a declaration of it', "// const output = 1\nconst text = 'let output'\ntypeof output", 'string'],
  ['may have a local of that name', 'function f() { const output = 1; return output }\ntypeof output + f()', 'string1'],
  ['may declare its own', "const output = 'own'\noutput", 'own'],
  ['may declare it in a pattern', "const a = 1, { output } = { output: 'own' }\noutput", 'own'],
  ['may declare it as a function', "function output() { return 'own' }\noutput()", 'own'],
])("an exercise's check and `output`: it %s", async (_, code, expected) => {
  const { outputs, error } = await run('', { code, isCheck: true })
  expect([error, outputs.at(-1)]).toEqual([undefined, expected])
})
