import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isSnapshot } from '../../build/snapshot/mark.ts'
import { groupByLesson, readSnapshot } from '../../build/snapshot/read.ts'
import { mistakeOf } from '../support/mistake.ts'
import { figure, filesOf, printed, table, value } from './fixtures.ts'

// Users' repositories hold this layout. Later releases may write another, but must go on reading this one.
const layout = `# Showwork snapshot. Do not edit: \`showwork build\` writes it.
values:
  peak: "94.2%"
  "peak:.0%": "94%"
  "peak:.2f": "0.94"
  "null": "a \\"b\\""
claims:
  - "The filter wins"
outputs:
  - cell: "train"
    text: |
      round 1

      round 2
  - text:
      - "\\u001b[1mbold"
      - "plain"
  - caption: "Marks"
    table:
      - ["name", "mark"]
      - ["Asha", "12"]
  - error: "TypeError: no"
figures:
  curve:
    alt: "Peaks at {{peak}}"
  bare: {}
`

test('a snapshot has the documented layout', () => {
  const cells = [
    {
      options: { label: 'train' },
      values: [value('peak', '94.2%', '.1%')],
      outputs: [printed('round 1\n\nround 2\n')],
    },
    { values: [value('null', 'a "b"')], claims: ['The filter wins', 'The filter wins'] },
    { outputs: [printed('\u001b[1mbold\nplain'), table('Marks', ['name', 'mark'], ['Asha', '12'])] },
    { outputs: [figure('curve', 1, 'Peaks at {{peak}}'), figure('bare'), { kind: 'error', text: 'TypeError: no' }] },
  ]
  const formats = Object.entries({ '.2f': '0.94', '.1%': '94.2%', '.0%': '94%' }).map(([spec, text]) => ({
    key: 'peak',
    spec,
    text,
  }))
  const files = filesOf(cells, { id: 'spam/v1.2', formats })
  expect(files.map(({ path }) => path)).toEqual(['spam/v1.2.yaml', 'spam/v1.2.curve.svg', 'spam/v1.2.bare.svg'])
  expect(files[0].content).toBe(layout)
  expect(files.map(({ content }) => isSnapshot(content.replaceAll('\n', '\r\n')))).toEqual([true, true, true])
})

test('that layout is read, with sections and outputs of a later release in it', () => {
  const yaml = `${layout.replace('outputs:\n', 'outputs:\n  - sound: "a"\n')}later:\n  - 1\n`
  const { values, claims, outputs, figures } = readSnapshot({ yaml, svgs: new Map([['bare', '<svg/>']]) })
  expect(Object.fromEntries(values)).toEqual({ peak: '94.2%', 'peak:.0%': '94%', 'peak:.2f': '0.94', null: 'a "b"' })
  expect(claims).toEqual(['The filter wins'])
  expect(outputs).toEqual([
    { kind: 'text', cell: 'train', text: 'round 1\n\nround 2\n' },
    { kind: 'text', text: '\u001b[1mbold\nplain' },
    { kind: 'table', caption: 'Marks', columns: ['name', 'mark'], rows: [['Asha', '12']] },
    { kind: 'error', text: 'TypeError: no' },
  ])
  expect(Object.fromEntries(figures)).toEqual({ curve: { alt: 'Peaks at {{peak}}' }, bare: { svg: '<svg/>' } })
})

test.each(['', 'mine: true\n', '<svg/>', `notes: 1\n${layout}`, '# Showwork snapshots live here\n'])(
  '%j is not ours',
  (text) => {
    expect(isSnapshot(text)).toBe(false)
  },
)

test.each([{ include: false }, { output: false }])(
  'a cell with %j gives its values and placed figures only',
  (options) => {
    const outputs = [printed('secret'), table('secret', ['secret']), figure('secret'), figure('placed')]
    const files = filesOf([{ options, values: [value('n', '1')], outputs }], { published: [{ name: 'placed' }] })
    expect(files.map(({ path }) => path)).toEqual(['a.yaml', 'a.placed.svg'])
    expect(files[0].content).toContain('  n: "1"\n')
    expect(JSON.stringify(files)).not.toContain('secret')
  },
)

test('a lesson without results has no snapshot', () => {
  expect(
    filesOf([{}, { options: { volatile: true } }, { options: { include: false }, outputs: [printed('x')] }]),
  ).toEqual([])
})

test('nothing that a volatile cell gives makes the snapshot vary', () => {
  const run = (time, ...more) => {
    const outputs = [printed(time), figure('f', time, time), ...more.map((text) => table(text, [text]))]
    const cell = { options: { volatile: true }, values: [value('ms', time)], claims: [time, ...more], outputs }
    return filesOf([cell], { formats: [{ key: 'ms', spec: '.1f', text: time }] })
  }
  expect(run('17', 'slow')).toEqual(run('4'))
  expect(run('4')[0].content).toContain('  ms: "<volatile>"\n  "ms:.1f": "<volatile>"\n')
})

test('any text comes back as it was, from a checkout with CRLF too', () => {
  const pieces = [
    ...'a \n\n\t\r"\\#:-|é😀\0\u0085\u00a0\u2028\ufeff',
    '\ud800',
    '---',
    '...',
    '<<<<<<< ',
    'true',
    '__proto__',
  ]
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces) }),
    fc.string({ unit: fc.constantFrom(...'a  \n\n\t#') }),
    fc.string({ unit: 'binary' }),
  )
  const property = fc.property(text, text, fc.constantFrom('\n', '\r\n'), (a, b, lineEnd) => {
    const outputs = [printed(a), table(a, [a, b], [b, a]), printed(b)]
    const [{ path, content }] = filesOf([{ values: [value(a, b)], claims: [a], outputs }])
    const checkedOut = Buffer.from(content.replaceAll('\n', lineEnd)).toString()
    expect(readSnapshot(groupByLesson([{ path, content: checkedOut }]).get('a'))).toEqual({
      values: new Map([[a, b]]),
      claims: [a],
      outputs: [printed(a), { ...table(a, [], [b, a]), columns: [a, b] }, printed(b)],
      figures: new Map(),
    })
  })
  fc.assert(property, { seed: 1, numRuns: 1500 })
})

test.each([
  ['values:\n<<<<<<< HEAD\n', 'it has a merge conflict'],
  ['values:\n  a: "1" 2\n', 'line 2 is not valid YAML'],
  ['values:\n  a: &x "1"\n  b: *x\n', 'it has a YAML alias'],
  ['values:\n  a: [1]\n', 'where text belongs'],
  ['claims: none\n', 'where a list belongs'],
  ['- values\n', 'where names belong'],
])('%j is reported as damaged', (yaml, cause) => {
  expect(mistakeOf(() => readSnapshot({ yaml, svgs: new Map() }))).toContain(cause)
})
