import { expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const index = 'lessons/later/index.md'
const draft = lesson(frontMatter('draft: true'), '# SECRET course')
const course = (more = {}) =>
  new Project({
    'showwork.config.ts': "export default { url: 'https://example.org/' }",
    'lessons/a.md': '# Open',
    'lessons/later-on/a.md': '# Open too',
    [index]: draft,
    'lessons/later/b.md': lesson('# SECRET b', '[Data](data.txt) [Deep](deep/c.md)', cell("record('n', 1)")),
    'lessons/later/data.txt': 'SECRET',
    'lessons/later/deep/index.md': lesson(frontMatter('draft: false'), '# SECRET deep'),
    'lessons/later/deep/c.md': '# SECRET c',
    ...more,
  })
const written = (project) => JSON.stringify([project.files('site'), project.files('snapshots')])

test('a draft index holds back its folder, and a later build follows the index alone', () => {
  const project = course().build()
  const held = written(project)
  expect(held).not.toMatch(/SECRET|later\//)
  expect(project.page('later-on/a')).toContain('Open too')
  project.succeeds(['check'])

  project.write(index, '# SECRET course')
  project.build().build()
  expect(project.page('later/deep/c')).toContain('SECRET c')
  expect(project.read('site/later/data.txt')).toBe('SECRET')
  expect(project.values('later/b')).toEqual({ n: '1' })

  project.write(index, draft)
  expect(written(project.build())).toBe(held)
  project.remove(index)
  expect(project.build().page('later/b')).toContain('SECRET b')
})

test('no shard publishes a part of the folder', () => {
  const project = course()
  for (const shard of ['1/3', '2/3', '3/3']) project.build('--shard', shard)
  expect(written(project)).not.toMatch(/SECRET|later\//)
})

test('a lesson in the folder is not run by a check of its own', () => {
  course({ 'lessons/later/b.md': cell("throw new Error('unfinished')") }).succeeds(['check', 'lessons/later/b.md'])
})

test.each(['[b](later/b.md)', '[deep](later/deep/)', '[data](later/data.txt)', '<a href="later/b.html">b</a>'])(
  '%s is refused, also when that lesson is checked alone',
  (link) => {
    const project = course({ 'lessons/a.md': link })
    const message = `a folder that \`${index}\` makes a draft`
    expect(project.fails()).toContain(message)
    expect(project.fails(['check', 'lessons/a.md'])).toContain(message)
  },
)

test("an interactive lesson cannot publish the folder's data", () => {
  const reader = lesson(frontMatter('interactive: true'), cell("await readText('later/data.txt')"))
  expect(course({ 'lessons/a.md': reader }).fails()).toContain('`lessons/later/data.txt` is in a folder that')
})

test.each(['draft: yes', 'published: false', 'darft: true', 'private: true\ntitle: ['])(
  'with %j in the index, a shard that lacks the index fails too',
  (lines) => {
    const project = new Project({ 'lessons/later/b.md': '# SECRET', [index]: frontMatter(lines) })
    expect(project.fails(['build', '--shard', '1/2'])).toContain('leaves open whether its folder is a draft')
    expect(project.fails()).toContain(`${index}:`)
    expect(project.files('site')).toEqual({})
  },
)

test('Markdown with another ending gets a warning on every build', () => {
  const others = ['b.markdown', 'c.qmd', 'd.Rmd', 'e.mdx', 'f.md.txt']
  const files = [...others, 'a.md', '_g.qmd', 'h.txt'].map((name) => [`lessons/${name}`, '# T'])
  const project = new Project(Object.fromEntries(files))
  for (const { stderr } of [project.succeeds(['build']), project.succeeds(['build'])]) {
    expect(stderr.match(/Rename it to `.*?`/g)).toEqual(others.map((name) => `Rename it to \`${name[0]}.md\``))
  }
})
