import { expect, test } from 'vitest'
import { forDeno } from '../../build/notebook/export/describe/for-deno.ts'

const files = { 'count.ts': Buffer.from('export let { count } = { count: 0 }').toString('base64') }
const from = (source) => `await $showwork.import('${source}')`

test.each([
  ['a shorthand pattern', ['const { a }: Row = row', 'let a = 1'], ['var { a }: Row = row', 'var a = 1']],
  ['a decorated class', ['let A', '@tag class A {}'], ['var A', 'var A = @tag class A {};']],
  [
    'a type predicate',
    ['let f', 'const f = (a: unknown): a is 1 => a === 1'],
    ['var f', 'var f = (a: unknown): a is 1 => a === 1'],
  ],
  [
    'the type of a module',
    [
      "type M = typeof import('m')",
      "const m: typeof import('m') = await import('m')",
      "f<typeof import('m').a>(typeof import('m'))",
    ],
    [
      "type M = typeof import('m')",
      `const m: typeof import('m') = ${from('m')}`,
      "f<typeof import('m').a>(typeof $showwork.import('m'))",
    ],
  ],
  [
    'every form of import',
    ["import a, * as b from 'm'", "import { c as d, type E, 'f-g' as h } from 'm'\nimport type { I } from 'm'"],
    [
      `const b = ${from('m')}, { default: a } = ${from('m')};`,
      `const { c: d, "f-g": h } = ${from('m')};\nimport type { I } from 'm'`,
    ],
  ],
  [
    "a helper's variable",
    ["import { count as n } from './count.ts'"],
    [`$showwork.follow(${from('./count.ts')}, 'count', 'n');`],
  ],
])("Deno's kernel gets %s", (_, cells, expected) => {
  const edited = forDeno(
    cells.map((code) => ({ code })),
    files,
  )
  expect([...edited.values()].map((parts) => parts.map((part) => part.shown ?? part).join(''))).toEqual(expected)
})
