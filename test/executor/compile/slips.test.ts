import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { compile } from '../../../build/executor/compile/compile.ts'
import { tokensOf } from '../../../build/executor/compile/slips/tokens.ts'
import { seededRng } from '../../../build/executor/kit/rng.ts'
import { repository } from '../../support/project.ts'
import { run } from '../run-in-process.ts'

function blamed(code) {
  const [diagnostic] = compile([{ code }], {}).diagnostics ?? []
  return diagnostic && { ...diagnostic, line: diagnostic.frames[0].line }
}

test.each([
  ["const a = 'one\nconst b = 'two'", 'open-quote', 1],
  ['const a = "one\'\nconst b = "two"', 'open-quote', 1],
  ["const a = ['one, 'two']", 'open-quote', 1],
  ['const a = `one\ntwo`\nconst b = `three\nconst c = 1\nconsole.log(`four`)', 'open-quote', 3],
  ['1\n/* a note\n2', 'open-comment', 2],
  ['/* a note\nif (a) {\n  /* another */\n}', 'open-comment', 1],
  ['/* a note\n/* and more */\nf(1 2)', 'missing-comma', 3],
  ['const a = `one,\ntwo, `\nf(1 2)', 'missing-comma', 3],
  ["const words = 'a b'.split(/ +)\n2", 'open-regex', 1],
  ["1\njudge('it's free')", 'apostrophe', 2],
  ["judge('it's Sam's')", 'apostrophe', 1],
  ['judge(“free”)', 'curly-quote', 1],
  ["judge('it’s free’)", 'curly-quote', 1],
  ["1\n# it's a note", 'hash-comment', 2],
  ['1\n#note', 'hash-comment', 2],
  ['const a = 3 × 4', 'stray-character', 1],
  ['function f() {\n  if (a) {\n    g()\n  return 1\n}\nf()', 'open-bracket', 2],
  ['console.log(f(1)\nconsole.log(2)', 'open-bracket', 1],
  ['const a: number = b! / (2\nf()', 'open-bracket', 1],
  ['function f() {\n  g() }\n  return 1\n}', 'extra-bracket', 2],
  ['const a = [\n  1,\n)', 'wrong-bracket', 3],
  ["const a = [\n  'one'\n  // A note\n  'two'\n  'three'\n]", 'missing-comma', 2],
  ['const a = {\n  b: 1\n  c: 2,\n}', 'missing-comma', 2],
  ["console.log('Score:' score)", 'missing-comma', 1],
  ['const a =\n\nconst b = 2', 'unfinished', 1],
  ['const a = 1 +', 'unfinished', 1],
  ['if a > 1:\n  print(a)', 'missing-parentheses', 1],
  ['for word in words:\n  print(word)', 'missing-parentheses', 1],
  ['if (a > 1):\n  print(a)', 'colon-block', 1],
  ['{ a: 1, b: 2 }', 'object-as-block', 1],
  ['{\n  a: 1,\n  b: 2\n}', 'object-as-block', 1],
  ['if (a + 1 = 2) {}', 'assignment-as-test', 1],
  ['if (a > 1 && b = 2) {}', 'assignment-as-test', 1],
  ['const my score = 1', 'bad-name', 1],
  ['const 2nd = 1', 'bad-name', 1],
  ['let class = 1', 'bad-name', 1],
  ['const a: number = 1\nconst a: number = 2', 'declared-twice', 2],
  ['const f = 1\nfunction f() {}', 'declared-twice', 2],
  ['function f(word) {\n  let word = 1\n}', 'declared-twice', 2],
  ['const a = 1\nreturn a', 'stray-return', 2],
  ["function f() {\n  return await readCsv('a.csv')\n}", 'stray-await', 2],
  ['files.map((file) => await readText(file))', 'stray-await', 1],
  ['const rate = 0,8', 'comma-in-number', 1],
  ['const many = 1,000', 'comma-in-number', 1],
  ['judge(free robux now)', 'bare-words', 1],
  ['1\nthis is my note', 'bare-words', 2],
  ['const f = (a, b) => {\n  g(a\n    b)\n}', 'missing-comma', 2],
  ['const f = (a: number): number => {\n  a = 1\n  else a = 2\n}', 'syntax-error', 3],
  ['const f = <T>(a: T, b: T) => {\n  g(a b)\n}', 'missing-comma', 2],
  ['words.map((word) => word.)', 'unfinished', 1],
  ['const a = b ?? c || d', 'syntax-error', 1],
  ['const a = -2 ** 2', 'syntax-error', 1],
  ['const a = /b/gg', 'syntax-error', 1],
  ['try { f() }\nf()', 'syntax-error', 1],
  ['const a = 1\nbreak', 'syntax-error', 2],
])('%j is %s on line %i', (source, code, line) => {
  expect(blamed(source)).toMatchObject({ code, line })
})

test.each([
  ['def double(n):\n  return n * 2', 'def', 'function'],
  ['if (a) {\n} elif (b) {\n}', 'elif', 'else if'],
  ['if (a and b) {}', 'and', '&&'],
  ['if (not a) {}', 'not', '!'],
  ['Const a = 1', 'Const', 'const'],
  ['fucntion f() {}', 'fucntion', 'function'],
  ['If (a) {\n}', 'If', 'if'],
  ['function f() {\n  retrun 1\n}', 'retrun', 'return'],
  ['const a == 1', '==', '='],
  ['const a = { b = 1 }', '=', ':'],
  ['if (a =< 1) {}', '=<', '<='],
  ['if (a.length => 1) {}', '=>', '>='],
  ['const a = 3 x 4', 'x', '*'],
  ['if (a) {\n} else (b) {\n}', 'else (', 'else if ('],
  ["judge 'hi'", "judge 'hi'", "judge('hi')"],
  ['const f = (a) -> a', '->', '=>'],
  ["const a = ['b'. 'c']", '.', ','],
  ['const a = [1; 2]', ';', ','],
])('%j has %s for %s', (source, name, meant) => {
  expect(blamed(source)).toMatchObject({ code: 'wrong-word', name, meant })
})

test.each([
  ['print(1)', 'Did you mean `console.log`?'],
  ['const isSpam = True', 'Did you mean `true`?'],
  ['Math.Round(1)', 'Did you mean `Math.round`?'],
  ['const words = []; words.append(1)', 'Did you mean `words.push`?'],
  ["input.split(' ')", '`input` is a function of the kit'],
  ['const n = 1; x', 'Declare or import `x`'],
  ['const judge = (text) => text.toLowerCase(); judge(5)', '`text` is not the kind of value that has `toLowerCase`'],
])('running %j gets the remedy %j', async (source, remedy) => {
  expect((await run(source)).remedy).toContain(remedy)
})

test("an author keeps the compiler's words, beside a guess or in its place", () => {
  const lower = () => ({ message: 'Expected ":"', line: 1, column: 1 })
  const explained = (code) => compile([{ code }], { lower }).diagnostics[0]
  expect(explained('f(a b)').remedy).toBe('Put `,` between the items. The parser says: Expected ":"')
  expect(explained('const a = { b: 1,, c: 2 }').message).toBe('Syntax error: Expected ":"')
})

describe('one slip in a cell of the example course', () => {
  const folder = path.join(repository, 'lessons/intro-to-ai')
  const cells = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .flatMap((name) => [...fs.readFileSync(path.join(folder, name), 'utf8').matchAll(/^```ts.*\n([\s\S]*?)^```/gm)])
    .map(([, code]) => code)
    .filter((code) => !blamed(code))
  const sites = cells.flatMap((code) => {
    const open = []
    return tokensOf(code).map((token) => {
      if (/^[([{]$/.test(token.text)) open.push(token)
      return { code, ...token, opener: /^[)\]}]$/.test(token.text) ? open.pop() : undefined }
    })
  })
  const isString = ({ type }) => type === 'StringLiteral'
  const isCloser = ({ opener }) => opener
  const lastCut = ({ text }) => text.slice(0, -1)

  // Each has the tokens that it can happen to, what it makes of one, and the least share of right lines.
  const slips = {
    'a closing quote left out': [isString, lastCut, 1],
    'an opening quote left out': [isString, ({ text }) => text.slice(1), 1],
    'a template left open': [({ type }) => /NoSubstitution|Tail/.test(type), lastCut, 1],
    'a regular expression left open': [
      ({ type }) => /^Regular/.test(type),
      ({ text }) => text.replace(/\/\w*$/, ''),
      1,
    ],
    'a comment left open': [({ startsLine }) => startsLine, ({ text }) => `/* ${text}`, 1],
    'curly quotes': [isString, ({ text }) => `‘${text.slice(1, -1)}’`, 1],
    'an apostrophe': [isString, ({ text }) => `'it's ${text.slice(1, -1)}'`, 1],
    'a closing bracket left out': [isCloser, () => '', 0.98],
    'a closing bracket too many': [isCloser, ({ text }) => text + text, 0.98],
    'a closing bracket of the wrong kind': [isCloser, ({ text }) => (text === ')' ? ']' : ')'), 1],
    'a comma left out': [({ text }) => text === ',', () => ' ', 0.98],
  }

  test.each(Object.entries(slips))('%s is blamed on its line', (kind, [canHappen, make, least]) => {
    const random = seededRng(15, 0)
    const candidates = sites.filter(canHappen)
    const trials = Array.from({ length: 200 }, () => candidates[Math.floor(random.random() * candidates.length)])
    const results = [...new Set(trials)].flatMap((site) => {
      const { code, start, end, opener } = site
      const slipped = code.slice(0, start) + make(site) + code.slice(end)
      // A bracket that is never closed is shown where it opens.
      const offset = kind === 'a closing bracket left out' ? opener.start : start
      const found = blamed(slipped)
      return found ? { slipped, line: code.slice(0, offset).split('\n').length, found: found.line } : []
    })
    const wrong = results.filter(({ line, found }) => line !== found)
    expect(results.length).toBeGreaterThan(0)
    expect(1 - wrong.length / results.length, JSON.stringify(wrong[0])).toBeGreaterThanOrEqual(least)
  })
})
