import { statSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const peak = lesson('# Peak', 'It peaks at {{peak}}.', cell('const n = 1'), cell("record('peak', 0.942, '.1%')"))
const drawn = (name, y) => cell(`figure('${name}', { marks: [Plot.lineY([1, ${y}, 2])] }, { alt: 'A line.' })`)

describe('snapshots', () => {
  test('a stale one shows old and new at its cell, ends with the command, and nothing is written', () => {
    const project = new Project(peak).build()
    const before = [project.files('site'), project.files('snapshots')]
    expect(project.succeeds(['check']).stdout).toMatch(
      /^Checked 1 lesson in .*: no type errors, and the snapshots are up to date\.\n$/,
    )
    project.replace('lessons/a.md', '0.942', '0.931')
    expect(project.fails(['check', '--quiet'])).toMatchInlineSnapshot(`
      "lessons/a.md:9:1: error: \`snapshots/a.yaml\` is out of date.
            |   peak  94.2% → 93.1%  (-1.1 points)
            | 
            |   lessons/a.md:3
            |     It peaks at [94.2% → 93.1%].
          9 | \`\`\`ts
            | ^^^^^
        fix: If this is right, run \`showwork build\` and commit \`snapshots/\`.

      The check failed with 1 error.
      To update the snapshots, run:

        showwork build
      "
    `)
    expect([project.files('site'), project.files('snapshots')]).toEqual(before)
  })

  test('one run reports missing, redrawn and orphaned ones, and spares those of a lesson that fails', () => {
    const project = new Project({
      'lessons/gone.md': peak,
      'lessons/draft.md': peak,
      'lessons/broken.md': peak,
      'lessons/figures.md': lesson(drawn('kept', 3), drawn('dropped', 3)),
      'snapshots/notes.yaml': 'mine: true',
    }).build()
    project.remove('lessons/gone.md')
    project.write('lessons/new.md', peak)
    project.write('lessons/draft.md', lesson(frontMatter('draft: true'), cell("const n: number = 'unfinished'")))
    project.write('lessons/figures.md', lesson(drawn('kept', 4)))
    project.replace('lessons/broken.md', 'const n = 1', "throw new Error('stop')")
    const said = project.fails(['check'])
    expect(said.match(/`snapshots\/.+` is [\w ]+/g).sort()).toEqual([
      '`snapshots/draft.yaml` is orphaned',
      '`snapshots/figures.dropped.svg` is orphaned',
      '`snapshots/figures.kept.svg` is out of date',
      '`snapshots/figures.yaml` is out of date',
      '`snapshots/gone.yaml` is orphaned',
      '`snapshots/new.yaml` is missing',
    ])
    expect(said).toContain('Figure "kept" redrawn')
    expect(said).toContain('The check failed with 5 errors.')
  })

  test('they match with CRLF, and a merge conflict in one is named', () => {
    const project = new Project(peak + drawn('line', 3)).build()
    for (const [file, text] of Object.entries(project.files('snapshots')))
      project.write(`snapshots/${file}`, text.replaceAll('\n', '\r\n'))
    project.succeeds(['check'])
    project.replace('snapshots/a.yaml', 'values:', '<<<<<<< HEAD\nvalues:')
    expect(project.fails(['check'])).toContain('it has a merge conflict')
  })

  test('another version of Node is named where it may be the cause', () => {
    const project = new Project({ 'lessons/a.md': peak, '.node-version': 'v18.1\n' }).build()
    project.succeeds(['check'])
    project.replace('lessons/a.md', '0.942', '0.931')
    const said = project.fails(['check'])
    expect(said).toContain(`This is Node ${process.versions.node}, but \`.node-version\` names 18.1`)
    expect(said).not.toContain('To update the snapshots')
    project.write('.node-version', process.versions.node.split('.')[0])
    expect(project.fails(['check'])).not.toContain('Node')

    project.write('lessons/a.md', lesson(cell('console.log(162.8894626777442)')))
    project.build().replace('lessons/a.md', '777442', '7774422')
    expect(project.fails(['check'])).toContain('Only the last digits differ, as they can between versions of Node')
  })

  test("another's file in a snapshot's place is an error that no build would cure", () => {
    const said = new Project({ 'lessons/a.md': peak, 'snapshots/a.yaml': 'mine: true' }).fails(['check'])
    expect(said).toContain('snapshots/a.yaml: error: Showwork did not write this')
    expect(said).not.toContain('showwork build')
  })
})

test('cells run whatever the cache holds, and neither folder is made', () => {
  const project = new Project(lesson(cell('await new Promise((done) => setTimeout(done, 1))', 'void 0'))).build()
  const entries = project.files('.showwork/runs')
  project.remove('site')
  const [name] = Object.keys(entries)
  const { mtimeMs } = statSync(project.path(`.showwork/runs/${name}`))
  project.succeeds(['check'])
  expect(statSync(project.path(`.showwork/runs/${name}`)).mtimeMs).toBeGreaterThan(mtimeMs)
  expect(project.has('site') || project.has('snapshots')).toBe(false)
})

test('it fails on all that a build does, in the same words, and says each thing once', () => {
  const project = new Project({
    'lessons/links.md': lesson('[a](none.md) [b](fine.md#none) ![c](none.png)'),
    'lessons/fine.md': '# Fine',
    'lessons/Fine.md': '# Its twin',
    'lessons/value.md': '{{unknown}}',
    'lessons/syntax.md': lesson(cell('function f() {'), cell('f(')),
    'lessons/name.md': lesson(cell('console.log(1 + missing)')),
    'lessons/import.md': lesson(cell("import { a } from './none.ts'")),
  })
  const diagnostics = (said) => said.replace(/^The \w+ failed.*\n/m, '')
  expect(diagnostics(project.fails(['check', '--quiet']))).toBe(diagnostics(project.fails(['build', '--quiet'])))
})

test("another's file in a page's place fails it, in the folder that the site goes to", () => {
  const project = new Project({ 'lessons/a.md': '# A', 'site/a.html': 'Mine' })
  expect(project.fails(['check'])).toContain('site/a.html: error: Showwork did not write this')
  project.succeeds(['check', '--out', 'public'])
  expect(project.has('public')).toBe(false)
})

test('a type error has its place, cause and remedy', () => {
  const project = new Project(lesson(cell('interface Row { id: number }'), cell('const row: Row = {}'))).build()
  expect(project.fails(['check', '--quiet'])).toMatchInlineSnapshot(`
    "lessons/a.md:6:7: error: Type error: Property 'id' is missing in type '{}' but required in type 'Row'.
        6 | const row: Row = {}
          |       ^^^
      lessons/a.md:2:17: 'id' is declared here.
        2 | interface Row { id: number }
          |                 ^^
      fix: Correct the code or its types (TS2741). If it is meant, put \`// @ts-expect-error\` on the line above.

    The check failed with 1 error.
    "
  `)
})

test('names choose lessons, and wrong calls have status 2', () => {
  const project = new Project({ 'lessons/a/one.md': peak, 'lessons/ab.md': peak }).build()
  project.replace('lessons/ab.md', '0.942', '0.5')
  expect(project.succeeds(['check', 'lessons/a/']).stdout).toContain('Checked 1 lesson ')
  project.fails(['check', './lessons/ab.md'])
  expect(project.run(['check', 'lessons/ac.md']).stderr).toContain(
    'There is no lesson at "lessons/ac.md". Did you mean "lessons/ab.md"?',
  )
  for (const call of [
    '--seeds 0',
    '--seeds many',
    '--seeds',
    '--seed 1.5',
    '--seed 1 --seeds 2',
    '--shard 3/2',
    'none',
  ]) {
    expect(project.run(['check', ...call.split(' ')]).status, call).toBe(2)
  }
})

describe('under GitHub Actions', () => {
  const commandsIn = (said) => said.split('\n').filter((line) => /^\s*::/.test(line))

  test('errors and warnings of a build are escaped annotations, with paths from the workspace', () => {
    const project = new Project({
      'lessons/a,b.md': lesson(
        cell("figure('f', { marks: [Plot.lineY([1, 2], { stroke: '#fefeee' })] }, { alt: 'A pale line.' })"),
        cell("throw new Error('100%\\n::add-mask::x')"),
      ),
    })
    const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: path.dirname(project.root) }
    const file = `${path.basename(project.root)}/lessons/a%2Cb.md`
    const errors = commandsIn(project.fails(['build'], env))
    expect(errors.at(-1)).toMatch(
      new RegExp(`^::error file=${file},line=6,col=7,title=Showwork::.*100%25%0A::add-mask::x`),
    )
    expect(errors.every((line) => /^::(?:error|warning) file=/.test(line))).toBe(true)
    expect(commandsIn(project.fails(['build']))).toEqual([])

    project.replace('lessons/a,b.md', 'throw ', 'void ')
    const { stdout, stderr } = project.succeeds(['build', '--json'], env)
    expect(JSON.parse(stdout).ok).toBe(true)
    expect(commandsIn(stderr)).toEqual([expect.stringContaining(`::warning file=${file},line=`)])
  })

  test('a stale snapshot is marked at its cell, with old and new', () => {
    const project = new Project(peak).build()
    project.replace('lessons/a.md', '0.942', '0.931')
    const { stdout } = project.run(['check'], { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: project.root })
    expect(commandsIn(stdout)).toEqual([
      expect.stringMatching(/^::error file=lessons\/a.md,line=9,col=1,title=Showwork::.*94.2%25 → 93.1%25/),
    ])
  })
})
