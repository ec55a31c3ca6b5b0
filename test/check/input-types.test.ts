import { beforeAll, expect, test } from 'vitest'
import { lessonOf, typeErrors } from './typed.ts'

const same = 'type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false'
const typed = (call, type) => `const got = ${call}\nconst isRight: Same<typeof got, ${type}> = true`

const allowed = {
  widened: [
    same,
    typed("input('a', 3, { min: 1, max: 9 })", 'number'),
    typed("input('b', true)", 'boolean'),
    typed("input('c', 'hi', { label: 'C' })", 'string'),
  ],
  choices: [
    same,
    typed("input('a', 'S', { options: ['S', 'L'] })", "'S' | 'L'"),
    typed("input('b', 2, { options: [1, 2, 'all'], label: 'B' })", "1 | 2 | 'all'"),
    `const fixed = ['S', 'L'] as const\n${typed("input('c', 'L', { options: fixed })", "'S' | 'L'")}`,
    `const plain = ['S', 'L']\n${typed("input('d', plain[0], { options: plain })", 'string')}`,
    `const sizes = { S: 1 }\n${typed("input('e', 'S', { options: Object.keys(sizes) })", 'string')}`,
    `const rows = await readCsv('a.csv')\ninput('f', rows[0].name, { options: rows.map((row) => row.name) })`,
    `const data = await readJson('a.json')\ninput('g', data.first, { min: 0, max: data.last }).toFixed()`,
    "input('h', 'S', { options: data.sizes }).length",
    "let start = 'S'\ninput('i', start, { options: ['S', 'L'] }).length",
  ],
  types: [
    "import type { InputOptions } from 'showwork'",
    "const range: InputOptions = { min: 0, max: 9 }\ninput('a', 1, range).toFixed()",
    "const sizes: InputOptions<'S' | 'L'> = { options: ['S', 'L'] }\nconst size: 'S' | 'L' = input('b', 'S', sizes)",
    "const named: InputOptions = { label: 'C' }\ninput('c', '', named).trim()",
  ],
  own: [
    'function early() { return input.length }',
    "const input = 'a b'\ninput.split(' ')\nearly()",
    'let input = [1]\ninput.push(2)',
    'function input(x: number) { return x }\ninput(1).toFixed()',
    "import { sep as input } from 'node:path'\ninput.trim()",
    'const twice = (input: number) => input * 2',
  ],
}
const refused = {
  'a misspelt option': ["input('a', 3, { min: 1, max: 9, stpe: 1 })", 'stpe'],
  'options without a default': ["input('a', { min: 1, max: 9 })", 'min'],
  'a number used as text': ["const text: string = input('a', 3, { min: 1, max: 9 })", "'number'"],
  'a bound in quotes': ["input('a', 3, { min: '1', max: 9 })", "'string' is not assignable to type 'number'"],
  'a case that is no option': ["const size = input('a', 'S', { options: ['S', 'L'] })\nsize === 'M'", '"M"'],
  'an undeclared variable': ["input.split(' ')", 'split'],
}

const fileOf = (name) => `lessons/${name.replaceAll(' ', '-')}.md`
let errors = {}
beforeAll(async () => {
  const cells = [...Object.entries(allowed), ...Object.entries(refused).map(([name, [code]]) => [name, [code]])]
  errors = await typeErrors(Object.fromEntries(cells.map(([name, each]) => [fileOf(name), lessonOf(each)])))
}, 60_000)

test.each(Object.keys(allowed))('%s: no error', (name) => {
  expect(errors[fileOf(name)].map(({ place, message }) => `${place.line} ${message}`)).toEqual([])
})

test.each(Object.entries(refused))('%s: one short error that names it', (name, [, named]) => {
  const messages = errors[fileOf(name)].map(({ message }) => message)
  expect(messages).toEqual([expect.stringContaining(named)])
  expect(messages[0]).not.toMatch(/overload|.{250}/is)
})
