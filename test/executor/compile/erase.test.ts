import { transformSync } from 'esbuild'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toJavaScript } from '../../../build/executor/compile/javascript.ts'

test.each([
  ['const a = 1\nexport namespace A.B { export const b = 2 }', { syntax: 'namespace', line: 2 }],
  ['enum E { A = `a` }\nclass A {\n  @tag a = 1\n}', { syntax: 'decorator', line: 3 }],
  ['await using file: File = open()', { syntax: 'using', line: 1 }],
  ["enum E { A = 'a' + 'b' }", { syntax: 'computed-enum', line: 1 }],
  ["enum E { A = -1, B = 'b' }\nconst a = E.A", undefined],
  ['// namespace A {\nconst text: string = `\n@tag using a = 1`', undefined],
  ['let using: number, module = 1\nfor (using of [module as number]);', undefined],
])('what needs a full compiler in %j', (code, expected) => {
  expect(toJavaScript(code).needsCompiler).toEqual(expected)
})

const statement = fc.constantFrom(
  'a = b',
  'a = b // note',
  "export {\n  w$,\n  type W$,\n} from 'w'",
  'a = f<{\n  type: 1\n  async: 2\n}>(b)',
  'a = `\ntype T = 1\n[`',
  'class A$ {\n  a = 1\n  private readonly [b] = 2\n  declare c: 1\n  [d] = 3\n  public *e() {}\n}\n',
)
const erased = fc.constantFrom(
  'type T$ = 1',
  'type T$<A> = A;',
  'export type T$ =\n  | 1\n  | 2',
  'interface I$ {\n  type\n  name: 1\n}',
  'export default\ninterface I {}',
  '/* note */ declare const c$: 1',
  'declare function g$(): void',
  "import type { U$ } from 'u'",
  "export type { V$ } from 'v'",
)
const next = fc.constantFrom(';[a].map(f)', ';(() => a++)()', ';`a`.length', ';-a', ';/a/.test(b)')
// Printed again by esbuild, without empty statements.
const tidy = (code, loader) => transformSync(code, { loader }).code.replace(/^(?:;|export \{\};|\s*\/\/.*)\n/gm, '')

test('erasing a statement never joins its neighbours', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(statement, erased, next), { minLength: 1, maxLength: 3 }), (groups) => {
      const source = groups.map((lines, index) => lines.join('\n').replaceAll('$', index)).join('\n')
      expect(tidy(toJavaScript(source).code, 'js')).toBe(tidy(source, 'ts'))
    }),
    { seed: 3, numRuns: 60 },
  )
})
