import { beforeAll, describe, expect, test } from 'vitest'
import { endsOf } from '../../build/check/inputs/ends.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const live = (...blocks) => lesson(frontMatter('interactive: true'), ...blocks)
const slider = "const n = input('n', 3, { min: 1, max: 9, step: 1 })"
const exercise = (solution, check) =>
  [
    '::::exercise',
    fence('ts starter', 'const twice = 0'),
    fence('ts solution', solution),
    fence('ts check', check),
    '::::',
  ].join('\n')

test.each([
  [{ kind: 'slider', initial: 0.5, min: 0.1, max: 0.95, step: 0.1 }, [0.1, 0.95]],
  [{ kind: 'slider', initial: 1, min: 1, max: 7, step: 1 }, [7]],
  [{ kind: 'choice', initial: 'b', options: ['a', 'b', 3] }, ['a', 3]],
  [{ kind: 'switch', initial: true }, [false]],
  [{ kind: 'text', initial: 'hi' }, ['']],
  [{ kind: 'text', initial: '' }, []],
])('the ends of %j are %j', (control, values) => {
  expect(endsOf({ key: 'k', control, cell: 0 }).map(({ settings }) => settings.k)).toEqual(values)
})

describe('settings at which a lesson stops', () => {
  const project = new Project({
    'lessons/throws.md': live(
      cell(
        "const size = input('size', 'M', { options: ['S', 'M', 'X L', 'XXL'] })",
        "if (size.length > 1) throw new Error('No ' + size)",
      ),
    ),
    'lessons/empty.md': live(cell("record('share', 1 / input('name', 'Ada').length)")),
    'lessons/blank.md': live(cell("if (!input('name', 'Ada')) throw new Error('No name')")),
    'lessons/uncallable.md': live(
      cell('const ways: any = { a: () => 1 }', "ways[input('way', 'a', { options: ['a', 'b'] })]()"),
    ),
    'lessons/single.md': live(cell(slider, "input('k', 1, { min: 1, max: n })")),
    'lessons/narrowed.md': live(cell(slider, "input('k', 2, { min: 0, max: n, step: 1 })")),
    'lessons/nested.md': live(
      cell("if (input('more', false) && input('depth', 1, { min: 0, max: 5 }) > 4) throw new Error('Too deep')"),
    ),
    'lessons/endless.md': live(cell("for (let i = 0; input('more' + i, false); i++);")),
    'lessons/loop.md': lesson(
      frontMatter('interactive: true', 'timeout: 3'),
      cell("const forever = input('forever', false)", 'while (forever) {}'),
    ),
    'lessons/files.md': live(cell("await readText(input('town', 'a', { options: ['a', 'b'] }) + '.txt')")),
    'lessons/a.txt': 'A',
    'lessons/b.txt': 'B',
    'lessons/node.md': live(cell("if (input('deep', false)) await import('node:os')")),
    'lessons/solved.md': live(
      cell(slider),
      exercise("if (n > 8) throw new Error('Too many')\nconst twice = 2 * n", "claim('Doubled', twice === 2 * n)"),
    ),
    'lessons/draft.md': lesson(frontMatter('interactive: true', 'draft: true'), cell(slider, 'if (n < 2) throw 0')),
    'lessons/sound.md': live(cell(slider)),
  })
  const result = {}
  beforeAll(() => {
    Object.assign(result, project.build().run(['check'], { GITHUB_ACTIONS: 'true' }))
  })

  test('each fails the check once', () => {
    expect(result.status).toBe(1)
    expect(result.stderr).toContain('The check failed with 10 errors.')
    expect(result.stderr).not.toContain('error: true')
    expect(result.stderr).not.toContain('single.md')
    expect(result.stderr).not.toContain('draft.md')
  })

  test.each([
    /throws\.md:7:\d+: error: With size = "X L": Error: No X L\n/,
    /It also happens with size = "XXL"\. To see it, add `\?size=X\+L` to the page's address\./,
    /empty\.md:6:1: error: With name = "": `share` cannot be recorded/,
    /blank\.md:6:\d+: error: With name = "": Error: No name\n.*\n.*\n.*work without a text/,
    /narrowed\.md:7:1: error: With n = 1: The input `k` has the default 2, outside its range of 0 to 1/,
    /nested\.md:6:\d+: error: With more = true and depth = 5: Error: Too deep.*`\?more=true&depth=5`/s,
    /loop\.md:8:\d+: error: With forever = true: .*3 s/,
    /files\.md:\d+:\d+: error: With town = "b": The lesson needs `lessons\/b\.txt`, which is not published/,
    /node\.md:6:\d+: error: With deep = true: The lesson needs Node's module `node:os`/,
    /solved\.md:\d+:\d+: error: With n = 9: Error: Too many\n.*This happened with the exercise's solution/s,
  ])('the report has %s', (expected) => expect(result.stderr).toMatch(expected))

  test('a slow run is named with its setting', () => {
    expect(result.stderr).toContain('lessons/loop.md:6: running cell 1 of 1 with forever = true, ')
  })

  test('GitHub gets the setting too', () => {
    expect(result.stdout).toMatch(/^::error file=lessons\/empty\.md,line=6,.*::With name = "": /m)
  })

  test('a check of one lesson tries only its inputs, and a replay of a seed tries none', () => {
    expect(project.succeeds(['check', 'lessons/sound.md']).stdout).toContain('Inputs were tried at 2 other settings.')
    project.succeeds(['check', '--seed', '1', 'lessons/throws.md'])
  })
})

describe('settings at which a lesson runs', () => {
  const bars = "{ marks: [Plot.barY([1, 2])] }, { alt: 'Bars' }"
  const project = new Project({
    'lessons/claims.md': live(
      cell(slider, "const on = input('on', true)", "claim('Middling', on && n > 1 && n < 9)", "claim('Any', n > 0)"),
    ),
    'lessons/gaps.md': live(
      'It is {{big}}.',
      '::figure[bars]',
      cell(
        slider,
        "if (n > 1) record('big', n)",
        `if (n < 9) figure('bars', ${bars})`,
        "figure('bare', { marks: [Plot.barY([n])] })",
      ),
      cell('//| error: true', "if (n > 1) throw new Error('On purpose')"),
    ),
    'lessons/solved.md': live(cell(slider), exercise('const twice = 2 * n', "claim('It is six', twice === 6)")),
    'lessons/cached.md': live(
      cell(slider),
      cell('//| cache: true', "const twice = record('twice', 2 * n)"),
      cell("claim('It was worked out afresh', twice === 2 * n)"),
    ),
    'lessons/source.md': live(cell(slider, 'export const theirs = n')),
    'lessons/importer.md': live(
      'Theirs is {{source.md#n}}.',
      cell("import { theirs } from './source.md'", slider, 'if (theirs !== 3) throw new Error()'),
    ),
    'lessons/random.md': live(cell(slider, "claim('A draw is small', n !== 3 || rng(1).random() < 1)")),
  })
  const result = {}
  beforeAll(() => {
    Object.assign(result, project.build().succeeds(['check', '--seeds', '2']))
  })

  test('a false claim is reported once, with its settings', () => {
    expect(result.stdout.split('\n\n').filter((part) => part.includes('at other settings'))).toEqual([
      'lessons/claims.md at other settings, where readers are told that a claim no longer holds\n' +
        '  false with n = 1, n = 9, on = false: Middling',
    ])
    expect(result.stdout).toContain('Inputs were tried at 15 other settings. Every claim held with 2 other seeds.')
  })

  test('what the page then lacks is a warning, and those of the defaults are not repeated', () => {
    expect(result.stderr.match(/^lessons\/\S+ warning: .*/gm)).toEqual([
      expect.stringMatching(/gaps\.md:13:\d+: warning: The figure `bare` has neither/),
      expect.stringMatching(/gaps\.md:16:1: warning: With n = 1: .*error: true/),
      'lessons/gaps.md:5:7: warning: With n = 1: No cell records `big`.',
      'lessons/gaps.md:7:1: warning: With n = 9: No cell draws a figure named `bars`.',
      'lessons/solved.md:13:1: warning: With n = 1: This exercise\'s solution fails its check: "It is six"',
    ])
  })

  test('no setting reaches the cache', () => {
    project.write('lessons/cached.md', project.read('lessons/cached.md') + cell("record('again', twice)"))
    expect(project.build().values('cached')).toEqual({ n: '3', twice: '6', again: '6' })
  })

  test('--quiet leaves the claims out', () => {
    expect(project.succeeds(['check', '--quiet', 'lessons/claims.md']).stdout).toBe('')
  })
})
