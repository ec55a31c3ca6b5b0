import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { Project } from '../support/project.ts'
import { demanding, exportedNotebook, fence, paragraphs, valueLines } from './support.ts'
import { abroad, underNode } from './under-node.ts'

/** A conda environment with deno, nbformat and nbclient, as docs/notebooks.md describes. */
const jupyter = process.env.SHOWWORK_JUPYTER

function underDeno(notebook) {
  const argv = [path.join(jupyter, 'bin/deno'), 'jupyter', '--kernel', '--conn', '{connection_file}']
  const script = `
import nbclient, nbformat
notebook = nbformat.read('a.ipynb', 4)
nbformat.validate(notebook, version=4, version_minor=5)
nbclient.NotebookClient(notebook).execute()
for index, cell in enumerate(each for each in notebook.cells if each.cell_type == 'code'):
    for output in cell.get('outputs', []):
        if output.output_type == 'stream': print(output.text, end='')
        if output.output_type == 'display_data': print(f"In {index}: {output.data['text/plain']}")`
  const { root } = new Project({
    'a.ipynb': JSON.stringify(notebook),
    'kernels/deno/kernel.json': JSON.stringify({ argv, display_name: 'Deno', language: 'typescript' }),
  })
  const env = {
    ...abroad,
    HOME: root,
    TMPDIR: root,
    JUPYTER_DATA_DIR: root,
    DENO_NO_UPDATE_CHECK: '1',
    PYTHONUTF8: '1',
  }
  return spawnSync(path.join(jupyter, 'bin/python'), ['-W', 'error::UserWarning', '-c', script], {
    cwd: root,
    env,
    encoding: 'utf8',
  })
}

const withExercise = paragraphs(
  '---\ninteractive: true\n---',
  fence('ts', 'const step = (n: number) => n + 1', 'function twice(n: number) { return step(step(n)) }'),
  '::::exercise',
  fence('ts starter', 'function step(n: number) { return 0 }', "console.log('tried')"),
  fence('ts solution', 'function step(n: number) { return n * 3 }', "console.log('tried')"),
  fence('ts check', "claim('It triples', twice(1) === 9)", "claim('It prints', output.includes('tried'))"),
  '::::',
  fence('ts', "record('after', twice(1))"),
)

describe.each([
  ['V8 as Deno uses it', underNode],
  ["Deno's kernel", jupyter && underDeno],
])('under %s', (_, execute) => {
  function run(notebook) {
    const { status, stdout, stderr } = execute(notebook)
    expect(status, stderr.slice(-3000)).toBe(0)
    return stdout
  }

  test.runIf(execute)('a notebook gives the values of the build', () => {
    const project = new Project(demanding).build()
    const stdout = run(exportedNotebook(project, 'lessons/course/a.md'))
    const recorded = valueLines(project.values('course/a')).filter((line) => !line.startsWith('sum:'))
    expect(stdout.split('\n')).toEqual(expect.arrayContaining([...recorded, 'In 3: Of 2 rows']))
  })

  test.runIf(execute)('a notebook has the values that its lesson imports, and may export its own', () => {
    const project = new Project({
      'lessons/_p.md': fence('ts', 'export const counts = new Uint8Array([3, 4])'),
      'lessons/a.md': paragraphs(
        fence('ts', "import { counts } from './_p.md'", 'export { counts as passed }'),
        fence('ts', "export default { sum: record('sum', counts[0] + counts[1]) }"),
      ),
    })
    expect(run(exportedNotebook(project))).toBe('sum = 7\n')
  })

  test.runIf(execute)('an attempt is checked, and changes nothing for the cells below', () => {
    const notebook = exportedNotebook(new Project(withExercise))
    expect(run(notebook)).toBe('tried\n✗ It triples\n✓ It prints\nafter = 3\n')
    const solved = JSON.parse(JSON.stringify(notebook).replaceAll('return 0', 'return n * 3'))
    expect(run(solved)).toBe('tried\n✓ It triples\n✓ It prints\nafter = 3\n')
  })

  test.runIf(execute)('Run All shows each figure once, in its place, with its number and values', () => {
    const draw = (name, options) => `figure('${name}', { marks: [Plot.lineY([1, 2])] }, ${JSON.stringify(options)})`
    const lesson = paragraphs(
      '::figure[above]',
      fence('ts', draw('above', { alt: 'A', caption: 'Of {{n}}' }), draw('below', { alt: 'B' })),
      fence('ts', draw('under', { alt: 'C', caption: 'Here' })),
      '::figure[below]',
      fence('ts', "record('n', 2)"),
    )
    expect(run(exportedNotebook(new Project(lesson))).match(/^In .*/gm)).toEqual([
      'In 1: A',
      'In 1: Figure 1. Of 2',
      'In 3: C',
      'In 3: Figure 2. Here',
      'In 4: B',
    ])
  })

  test.runIf(execute)("an import follows the assignments to a helper's variable", () => {
    const project = new Project({
      'lessons/h.ts': 'export let total = 0\nexport function add(n: number) { total += n }',
      'lessons/a.md': paragraphs(
        fence('ts', "import { add, total, total as sum } from './h.ts'", 'add(2)', "record('first', total)"),
        fence('ts', 'add(3)', "record('second', sum)"),
        fence('ts', 'const total = 9', "record('third', total)"),
      ),
    })
    expect(run(exportedNotebook(project))).toBe('first = 2\nsecond = 5\nthird = 9\n')
  })

  test.runIf(execute)('a cell can be changed and run again', () => {
    const notebook = exportedNotebook(new Project(fence('ts', 'const n = 1', "record('n', n)")))
    notebook.cells.push({ ...notebook.cells.at(-1), id: 'again', source: "const n = 2\nrecord('n', n)" })
    expect(run(notebook)).toBe('n = 1\nn = 2\n')
  })
})

test("a caption that quotes another lesson is filled in when the notebook's cell runs", () => {
  const project = new Project({
    'lessons/a.md': paragraphs(fence('ts', "table([{ a: 1 }], { caption: 'Of {{z.md#n:.1f}}' })")),
    'lessons/z.md': paragraphs(fence('ts', "record('n', 7)")),
  })
  expect(underNode(exportedNotebook(project)).stdout).toContain('Of 7.0\n')
})
