import { expect, test } from 'vitest'
import { typedText } from '../../build/lesson/passes/title.ts'
import { builtInDefaults, checkSetting } from '../../build/lesson/settings.ts'
import { frontMatter, lesson } from '../support/markdown.ts'
import { faults, read } from './read.ts'

const settings = async (text, options) => {
  const result = await read(text, options)
  expect(result.diagnostics).toEqual([])
  return result.lesson.settings
}

test('settings lie over the defaults, and keys of other tools are ignored', async () => {
  const text = frontMatter(
    'order: 2',
    'level: 1.10',
    'timeout: 5',
    'date: 2020-01-01',
    'tags: [a]',
    'params:',
    '  n: !expr 1 + 1',
    'minutes:',
  )
  expect(await settings(text)).toEqual({ ...builtInDefaults, draft: false, order: 2, level: '1.10', timeout: 5 })
})

test.each([
  ['a byte order mark and CRLF', '\ufeff---\r\ntitle: T\r\ndraft: true\r\n---\r\nText'],
  ['spaces after the dashes', '---  \ntitle: T  \ndraft: true\t\n--- \nText'],
  ['a blank line above', '\n---\ntitle: T\ndraft: true\n---'],
  ['blank lines and comments inside', '---\n\n# about\ntitle: T\n\ndraft: true # for now\n...\nText'],
  ['TOML', '+++\ntitle = "T"\ndraft = true\n[extra]\nx = 1\n+++\nText'],
])('front matter is read with %s', async (_, text) => {
  expect(await settings(text)).toMatchObject({ title: 'T', draft: true })
})

test('rules around prose are not front matter', async () => {
  const { lesson } = await read('---\n\nSome text\n\n---\n')
  expect(lesson.tree.children.map(({ type }) => type)).toEqual(['thematicBreak', 'paragraph', 'thematicBreak'])
})

test('text may start with a placeholder', async () => {
  const text = frontMatter("title: {{n}} rules: it's all", 'description: {{n}} lines', '  go on')
  expect(await settings(text)).toMatchObject({ title: "{{n}} rules: it's all", description: '{{n}} lines go on' })
})

test('every wrong setting is reported', async () => {
  expect(await faults(frontMatter('titel: x', 'draft: yes', 'languages: hi', 'timeout: 0', 'lang: Hindi'))).toEqual([
    '2:1 `titel` is not a setting. Did you mean `title`?',
    '3:8 `draft` must be `true` or `false`, but it is the text "yes". Write it like `draft: true`.',
    '4:12 `languages` must be a list of language tags, but it is the text "hi". Write it like `languages: ["en", "hi"]`.',
    '5:10 `timeout` must be a number of seconds above zero, but it is `0`. Write it like `timeout: 300`.',
    '6:7 `lang` must be a language tag, but it is the text "Hindi". Write it like `lang: "hi"`.',
  ])
})

test.each([
  ['---\ntitle: a\n', '1:1 The front matter is never closed. End it with a line `---`.'],
  ['---\ntitle:a\n---', '1:1 The front matter is not a set of names and values.'],
  ['---\norder: 1\ntitle: a: b\n---', '3:9 The front matter is not valid YAML:'],
  ['+++\ntitle = \n+++', '2:9 The front matter is not valid TOML:'],
])('%j is refused', async (text, message) => {
  expect(await faults(text)).toEqual([expect.stringContaining(message)])
})

test('a draft stays one when its front matter is broken', async () => {
  expect((await read(frontMatter('draft: true', 'title: [a'))).lesson.settings.draft).toBe(true)
})

test.each([
  ['lang: hi', ['en'], ['hi']],
  ['lang: hi', ['en', 'hi'], ['hi', 'en']],
  ['languages: [pt_BR, en]', ['en'], ['pt-BR', 'en']],
])('with %s over %j, the languages are %j', async (line, languages, expected) => {
  const defaults = { ...builtInDefaults, languages }
  expect(await settings(frontMatter(line), { defaults })).toMatchObject({ lang: expected[0], languages: expected })
})

test('one setting can be checked alone', () => {
  expect(checkSetting('memory', 512)).toBe(512)
  expect(() => checkSetting('interactive', 1)).toThrow('`interactive` must be `true` or `false`, but it is `1`.')
})

test.each([
  [lesson(frontMatter('title: Given'), '# Heading'), 'lessons/a.md', 'Given'],
  [lesson('Text', '# *First*', '# Second'), 'lessons/a.md', 'First'],
  ['Text', 'lessons/c/Café #1.MD', 'Café #1'],
  ['Text', 'lessons/spam/index.md', 'spam'],
])('the title of %j in %s is %s', async (text, file, title) => {
  expect(typedText((await read(text, { file })).lesson.title.children)).toBe(title)
})

test("Quarto's page-wide `eval` is not ignored in silence", async () => {
  const { diagnostics } = await read('---\nexecute:\n  eval: false\n---\n')
  expect(diagnostics).toMatchObject([
    { severity: 'warning', place: { line: 2 }, remedy: expect.stringContaining('//| eval: false') },
  ])
  expect((await read('---\nexecute:\n  cache: false\n---\n')).diagnostics).toEqual([])
})

test.each([' ---', '----', '---yaml', '<!-- c -->\n---', 'title: A'])(
  'a draft below %j is refused, not published',
  async (opening) => {
    expect(await faults(`${opening}\ndraft: true\n---\n\nText`)).toEqual([
      expect.stringContaining('This is not in front matter'),
    ])
  },
)

test.each([
  ['{ title: A, langs: en }', '2:13 `langs` is not a setting.'],
  ['draft: false\nparams:\n  draft: true', '4:3 `draft` has no effect under `params`'],
  ['cascade:\n  - a: 1\n  - "draft": true', '4:6 `draft` has no effect under `cascade`'],
  ['about: |\n  order: 1\nlist: [a, { order: 2 }]\norder: x', '5:8 `order` must be a number'],
])('in %j the error is placed at its own key', async (lines, message) => {
  expect(await faults(frontMatter(lines))).toEqual([expect.stringContaining(message)])
})
