import fc from 'fast-check'
import { expect, test } from 'vitest'
import { align } from '../../build/snapshot/align.ts'
import { compareSnapshots } from '../../build/snapshot/compare.ts'
import { difference } from '../../build/snapshot/difference.ts'
import { figure, filesOf, printed, table, value } from './fixtures.ts'

const compare = (before, after) => compareSnapshots(filesOf([before]), filesOf([after]))[0]
const shown = ({ lines }) => lines.map(({ mark, text }) => mark + text)
const numbers = (length) => Array.from({ length }, (_, index) => String(index))

test("line ends and strangers' files make no difference", () => {
  const files = filesOf([{ values: [value('a', '1')], outputs: [figure('f')] }])
  const windows = files.map(({ path, content }) => ({ path, content: content.replaceAll('\n', '\r\n') }))
  expect(compareSnapshots(files, [...windows, { path: 'notes.yaml', content: 'a: 1' }])).toEqual([])
})

test('values and claims that changed, came or went are listed, and no others', () => {
  const { values, claims } = compare(
    { values: [value('same', '1'), value('peak', '94.2%'), value('old', 'x')], claims: ['kept', 'dropped'] },
    { values: [value('same', '1'), value('peak', '93.1%'), value('new', '')], claims: ['made', 'kept'] },
  )
  expect(values).toEqual([
    { key: 'peak', before: '94.2%', after: '93.1%', difference: '-1.1 points' },
    { key: 'new', after: '' },
    { key: 'old', before: 'x' },
  ])
  expect(claims).toEqual([
    { text: 'dropped', status: 'removed' },
    { text: 'made', status: 'added' },
  ])
})

test.each([
  ['0.1', '0.35', '+0.25'],
  ['-0.5', '+0.5', '+1.0'],
  ['1,797', '800', '-997'],
  ['900', '12,000.5', '+11,100.5'],
  ['9007199254740993', '9007199254740995', '+2'],
  ['1.23e-05', '1.50e-05', '+2.7e-06'],
  ['50%', '0.5', undefined],
  ['1.0', '1.00', undefined],
  ['007', '008', undefined],
  ['1,2', '1,3', undefined],
])('from %s to %s is %s', (before, after, expected) => {
  expect(difference(before, after)).toBe(expected)
})

test('a long output shows its changed lines with a little context', () => {
  const text = numbers(20).join('\n')
  const { outputs } = compare({ outputs: [printed(text)] }, { outputs: [printed(text.replace('10', 'ten'))] })
  expect(outputs.map(shown)).toEqual([
    ['…8 unchanged lines', ' 8', ' 9', '-10', '+ten', ' 11', ' 12', '…7 unchanged lines'],
  ])
})

test('a table keeps its header, and is matched by its caption when another is inserted', () => {
  const marks = (last) => table('Marks', ['name', 'mark'], ...numbers(5).map((n) => ['x', n]), ['Asha B', last])
  const { outputs } = compare({ outputs: [marks('12')] }, { outputs: [table('New', ['a']), marks('13')] })
  expect(outputs.map(({ name, status }) => `${name} ${status}`)).toEqual(['New added', 'Marks changed'])
  expect(shown(outputs[1])).toEqual([
    ' name   | mark',
    '…3 unchanged lines',
    ' x      | 3',
    ' x      | 4',
    '-Asha B | 12',
    '+Asha B | 13',
  ])
})

test('a named table is matched by its name, under its labels, and a new name alone is no change', () => {
  const columns = [{ name: 'b1', label: '$\\beta_1$' }]
  const named = (name, caption, cell) => ({ kind: 'table', name, caption, columns, rows: [[cell]] })
  const { outputs } = compare(
    { outputs: [named('a', 'Old', '1')] },
    { outputs: [named('b', 'Old', '7'), named('a', 'New', '2')] },
  )
  expect(outputs.map(({ name, status }) => `${name} ${status}`)).toEqual(['Old added', 'New changed'])
  expect(shown(outputs[1])).toEqual(expect.arrayContaining([' $\\beta_1$', '-1', '+2']))
  expect(
    compare({ outputs: [named(undefined, 'A', '1')] }, { outputs: [named('a', 'A', '1')] })?.outputs ?? [],
  ).toEqual([])
})

test('an alignment accounts for every item of both lists, however much they differ', () => {
  const list = fc.array(fc.nat(900).map(String), { maxLength: 700, size: 'max' })
  const property = fc.property(list, list, (before, after) => {
    const stretches = align(before, after)
    expect(stretches.flatMap(({ removed, same }) => [...removed, ...same])).toEqual(before)
    expect(stretches.flatMap(({ added, same }) => [...added, ...same])).toEqual(after)
  })
  fc.assert(property, { seed: 1, numRuns: 25 })
})

test('figures are changed, renamed, added or removed', () => {
  const { figures } = compare(
    { outputs: [figure('same'), figure('drawn', 2), figure('old', 3), figure('gone', 4)] },
    { outputs: [figure('same'), figure('drawn', 5), figure('new', 3), figure('fresh', 6)] },
  )
  expect(figures.map(({ name, status, from }) => [name, status, from])).toEqual([
    ['drawn', 'changed', undefined],
    ['new', 'renamed', 'old'],
    ['fresh', 'added', undefined],
    ['gone', 'removed', undefined],
  ])
})

test('a lesson is renamed if most of its results are the same, but not for sharing a key', () => {
  const lesson = (id, ...texts) => filesOf([{ values: texts.map((text, at) => value(`v${at}`, text)) }], { id })
  const changes = compareSnapshots(
    [...lesson('old', 'a', 'b', 'c'), ...lesson('gone', '1')],
    [...lesson('new', 'a', 'b', 'd'), ...lesson('fresh', '2')],
  )
  expect(changes).toMatchObject([
    { id: 'fresh', status: 'added' },
    { id: 'gone', status: 'removed' },
    { id: 'new', status: 'renamed', from: 'old', values: [{ key: 'v2' }] },
  ])
})

test('a moved folder of lessons with like results keeps each with its own', () => {
  const folder = (name) => numbers(120).flatMap((n) => filesOf([{ values: [value('n', '1')] }], { id: `${name}/${n}` }))
  const changes = compareSnapshots(folder('old'), folder('new'))
  expect(changes.map(({ from }) => from)).toEqual(
    numbers(120)
      .map((n) => `old/${n}`)
      .sort(),
  )
})

test('a damaged snapshot is a change with its cause', () => {
  const [file] = filesOf([{ values: [value('a', '1')] }])
  const [change] = compareSnapshots([{ ...file, content: `<<<<<<< HEAD\n${file.content}` }], [file])
  expect(change.problem).toBe('The snapshot cannot be read: it has a merge conflict.')
})

test('a renamed figure is known though its name starts one of its colours', () => {
  const { figures } = compare({ outputs: [figure('f')] }, { outputs: [figure('curve')] })
  expect(figures).toMatchObject([{ name: 'curve', from: 'f' }])
})
