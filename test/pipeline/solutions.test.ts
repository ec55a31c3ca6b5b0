import { isUtf8 } from 'node:buffer'
import { gunzipSync } from 'node:zlib'
import { beforeAll, describe, expect, test } from 'vitest'
import { serve } from '../support/dev.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const block = (head, ...parts) => {
  const colons = head.match(/^:+/)[0]
  return `${head}\n${parts.join('\n\n')}\n${colons}`
}
const solution = (...parts) => block('::::solution', ...parts)
const exercise = (...parts) => block(':::::exercise', ...parts)
const withheld = (...blocks) => lesson(frontMatter('solutions: false'), ...blocks)
const svg = (text) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><title>${text}</title></svg>`
const plot = (name, caption) =>
  `figure('${name}', { marks: [Plot.dot([[1, 2]])] }, { alt: 'A dot.', caption: '${caption}' })`

const base64 = /[A-Za-z\d+/]{12,}={0,2}/g

/** A text, and all that is in Base64 or gzip inside it. */
function unpacked(text) {
  const inner = (text.match(base64) ?? []).flatMap((run) => {
    const bytes = Buffer.from(run, 'base64')
    return run.startsWith('H4sI') ? unpacked(gunzipSync(bytes).toString()) : isUtf8(bytes) ? bytes.toString() : []
  })
  return [text.replace(/[A-Za-z\d+/]{60,}/g, ''), ...inner]
}

/** Each secret is `zq` and a word. They are looked for in files' names too. */
function secretsIn(files) {
  const texts = Object.entries(files).flatMap(([file, text]) => [file, ...unpacked(text)])
  return [...new Set(texts.join('\n').match(/zq[a-z]{3,}/g))].sort()
}

describe('a sheet with a secret wherever a solution can hold one', () => {
  const sheet = lesson(
    frontMatter('interactive: true', 'languages: [en, de]', 'bibliography: refs.bib'),
    '# Sheet',
    cell("const rows = await readCsv('open.csv')"),
    block(
      ':::::exercise[Prove it]{#exr-proof}',
      'Show that it holds.[^both]',
      block(':::hint', 'Use linearity.'),
      block(
        '::::solution[zqtitle]',
        'zqprose, {{zqkey}}, [a link][zqref], [a file](zqfile.txt)[^zqnote][^both] and [@zqsource].\n[de] zqgerman.',
        '## zqheading',
        '![zqalt](zqpicture.svg){#fig-zqpicture}',
        '$$\n\\text{zqformula}\n$$ {#eq-zqlabel}',
        block(':::lemma{#lem-zqlemma}', 'See @eq-zqlabel.'),
        '<!-- zqcomment -->',
        cell(
          "import { secret } from './zqhelper.ts'",
          "import { kept } from './basics.md'",
          "const hidden = await readCsv('zqdata.csv')",
          "record('zqkey', secret + hidden[0].word + kept)",
          "claim('zqclaim', rows.length === 1)",
          "console.log('zqoutput')",
          "table(hidden, { name: 'zqtable', caption: 'zqheads' })",
          plot('zqfigure', 'zqcaption'),
        ),
        cell('//| cache: true', "const slow = 'zqcached'"),
        block(':::quiz', 'zqquestion?', '= 3'),
      ),
    ),
    block(
      ':::::exercise[Double]',
      fence('ts starter', 'const double = (n: number): number => n'),
      fence(
        'ts solution',
        "import { two } from './zqtwo.ts'",
        'const double = (n: number): number => two * n // zqfence [1]',
      ),
      fence('ts check', "claim('It doubles', double(2) === 4)"),
    ),
    '::: {#exr-quarto}\nAs in Quarto.\n:::\n\n::: {#sol-quarto}\nzqquarto\n:::\n\n::: {.solution}\nzqclass\n:::',
    '> :::solution\n> zqquoted\n>\n> zqquotedtoo\n> :::',
    '1. A part.\n\n   :::solution\n   zqlisted\n   :::\n2. Another.',
    '## After',
    block(':::lemma{#lem-after}', 'It holds.'),
    '$$\nx = 1\n$$ {#eq-after}',
    cell(plot('after', 'The last')),
    'By @lem-after, @eq-after, @fig-after and @exr-quarto.',
    '[^zqnote]: zqfootnote, with [another][zqinner].',
    '[^both]: For all.',
    '[zqref]: https://example.org/zqaddress\n[zqinner]: https://example.org/zqnested',
  )
  const project = new Project({
    'showwork.config.ts': "export default { repo: 'https://github.com/owner/name' }",
    'lessons/c/index.md': lesson(frontMatter('numbered: true', 'solutions: true'), '# Course'),
    'lessons/c/week/sheet.md': sheet,
    'lessons/c/week/basics.md': lesson(
      '# Basics',
      'See @exr-proof.',
      cell('// hide', "export const kept = 'zqimported'"),
    ),
    'lessons/c/week/open.csv': 'word\nopenly\n',
    'lessons/c/week/zqdata.csv': 'word\nzqcell\n',
    'lessons/c/week/zqfile.txt': 'zqdownload',
    'lessons/c/week/zqpicture.svg': svg('zqdrawn'),
    'lessons/c/week/zqhelper.ts': "export const secret = 'zqmodule'",
    'lessons/c/week/zqtwo.ts': 'export const two = 2 // zqsecond',
    'lessons/c/week/refs.bib': '@book{zqsource, author = {zqauthor, A.}, title = {Sums}, year = 1990}',
  })
  let released = null
  beforeAll(() => {
    project.build()
    released = { site: project.files('site'), snapshots: project.files('snapshots') }
    project.replace('lessons/c/index.md', 'solutions: true', 'solutions: false')
    expect(project.succeeds(['build']).stderr).toBe('')
  })

  test('publishes them while they are released, and leaves none in the site once they are withheld', () => {
    const kinds = ['prose', 'fence', 'german', 'footnote', 'output', 'cell', 'drawn', 'download', 'module', 'quarto']
    const all = secretsIn(released.site).join()
    for (const kind of kinds) expect(all).toContain(`zq${kind}`)
    expect(secretsIn(project.files('site'))).toEqual([])
    expect(project.page('c/week/sheet')).toMatch(/Use linearity.*Another.*For all/s)
  })

  test('links to the source of every lesson but that one', () => {
    expect(project.page('c/week/basics')).toContain('github.com/owner')
    expect(project.page('c/week/sheet')).not.toContain('github.com/owner')
  })

  test('keeps the ids, the numbers and the names of saved work that the released page has', () => {
    const [before, now] = [released.site['c/week/sheet.html'], project.page('c/week/sheet')]
    const idsIn = (page) => [...page.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id)
    expect(idsIn(before)).toEqual(expect.arrayContaining(idsIn(now)))
    for (const part of [/<p>By .*?<\/p>/s, /id="cell-\d+"(?!.*id="cell-)/s, /id="exercise-\w+"/g])
      expect([...now.match(part)]).toEqual([...before.match(part)])
    const savedIn = (page) => page.match(/(?<=":")cell-[\w-]{8}/g)
    expect(savedIn(before)).toEqual(expect.arrayContaining(savedIn(now)))
  })

  test('has the same snapshots, which `check` accepts', () => {
    expect(project.files('snapshots')).toEqual(released.snapshots)
    project.succeeds(['check', '--seeds', '1'])
  })

  test.each(['sheet.ipynb', 'sheet.mjs'])('leaves none in %s', (name) => {
    const { stdout } = project.succeeds(['export', 'lessons/c/week/sheet.md', '--out', name])
    expect(stdout).toContain('It holds no solutions')
    const text = name.endsWith('.mjs')
      ? project.read(name)
      : JSON.parse(project.read(name))
          .cells.flatMap(({ source }) => source)
          .join('')
    expect(unpacked(text).includes('word\nopenly\n')).toBe(true)
    expect(secretsIn({ text, name: project.read(name).replace(base64, '') })).toEqual([])
  })

  test('shows them in `dev`, marked, and the next build still has none', async () => {
    const server = await serve(project)
    await server.shows('/c/week/sheet.html', 'zqmodulezqcellzqimported')
    expect((await server.get('/c/week/sheet.html')).text).toMatch(/Withheld.*zqprose.*Withheld.*zqfence/s)
    expect((await server.get('/c/week/zqfile.txt')).text).toBe('zqdownload')
    expect((await server.get('/c/_print.html')).text).not.toContain('zqprose')
    await server.stop()
    expect(secretsIn(project.build().files('site'))).toEqual([])
  })

  test('gives the released site again', () => {
    project.replace('lessons/c/index.md', 'solutions: false', 'solutions: true')
    expect(project.build().files('site')).toEqual(released.site)
  })
})

test('the nearest setting holds, and each change of one reaches the site', () => {
  const sheet = (name, ...settings) =>
    lesson(frontMatter('order: 1', ...settings), exercise('Do it.', solution(`zq${name}`)))
  const project = new Project({
    'showwork.config.ts': 'export default { solutions: false }',
    'lessons/top.md': sheet('top'),
    'lessons/own.md': sheet('own', 'solutions: true'),
    'lessons/c/index.md': sheet('index', 'solutions: true'),
    'lessons/c/near.md': sheet('near'),
    'lessons/c/late/index.md': lesson(frontMatter('solutions: false'), '# Late'),
    'lessons/c/late/deep/er.md': sheet('deep'),
    'lessons/cd/other.md': sheet('other'),
  })
  const published = () => secretsIn(project.build().files('site')).join(' ')
  expect(published()).toBe('zqindex zqnear zqown')
  project.remove('lessons/c/late/index.md')
  project.write('lessons/index.md', lesson(frontMatter('solutions: true'), '# Home'))
  expect(published()).toBe('zqdeep zqindex zqnear zqother zqown zqtop')
  project.remove('lessons/index.md')
  project.replace('lessons/c/index.md', 'solutions: true', 'level: easy')
  expect(published()).toBe('zqown')
})

test.each([
  {
    cell: [solution(cell("claim('It holds', 1 > 2)")), 7, 'It holds'],
    value: [solution('It is {{nothing}}.'), 6, 'nothing'],
    formula: [solution('$\\frac{1}$'), 6, 'TeX'],
    picture: [solution('![A dot](gone.png)'), 6, 'gone.png'],
    quote: [`{{inside}}\n\n${solution(cell("record('inside', 1)"))}`, 5, 'which is withheld'],
    variable: [`${solution(cell('const inside = 1'))}\n\n${cell('inside + 1')}`, 12, 'withheld solutions'],
  },
  {
    link: [solution('[Back](gone.md)'), 6, 'gone.md'],
    reference: [solution('By @thm-gone.'), 6, 'thm-gone'],
    label: [`@lem-in\n\n${solution(block(':::lemma{#lem-in}', 'So.'))}`, 5, 'which is withheld'],
    sound: [solution('By @lem-in.')],
  },
  { giver: [solution(cell("record('kept', 1)"))], taker: ['{{giver.md#kept}}', 5, 'which is withheld'] },
])('a fault in a withheld solution, or in what leans on one, is an error at its line (%#)', (cases) => {
  const files = Object.entries(cases).map(([name, [text]]) => [`lessons/${name}.md`, withheld(text)])
  const errors = new Project(Object.fromEntries(files)).fails().split(/^(?=lessons\/)/m)
  for (const [name, [, line, words]] of Object.entries(cases)) {
    const own = errors.filter((each) => each.startsWith(`lessons/${name}.md:`))
    expect(own).toEqual(line ? [expect.stringMatching(new RegExp(`^[^:]*:${line}:.*${words}`, 's'))] : [])
  }
})

test('a withheld `ts solution` must still pass its check', () => {
  const coded = exercise(
    fence('ts starter', 'const n = 0'),
    fence('ts solution', 'const n = 1'),
    fence('ts check', "claim('It is two', n === 2)"),
  )
  expect(new Project(lesson(frontMatter('interactive: true', 'solutions: false'), coded)).fails()).toMatch(
    /lessons\/a\.md:16:.*It is two/,
  )
})

test('a hidden cell that serves only a solution stays private, or gets a warning where readers are given it', () => {
  const parts = [cell('1 + 1'), cell('// hide', "record('sum', 'zq' + 'sum')", plot('dot', 'zqdot'))]
  const project = new Project(withheld(...parts, solution('{{sum}}', '::figure[dot]')))
  expect(secretsIn(project.build().files('site'))).toEqual([])
  project.replace('lessons/a.md', 'solutions: false', 'solutions: false\ninteractive: true')
  expect(project.succeeds(['build']).stderr).toContain('Only a withheld solution shows `sum`')
})
