import { expect, test } from 'vitest'
import { createKit } from '../../../build/executor/kit/kit.ts'
import { Recorder } from '../../../build/executor/kit/recorder.ts'
import { cell, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

test('all three readers take an encoding, and two can still be handed to map', () => {
  const project = new Project({
    'lessons/a.csv': Buffer.from('price\n5 \x80\n', 'latin1'),
    'lessons/a.json': Buffer.from('"K\xf6ln"', 'latin1'),
    'lessons/b.json': '[7]',
    'lessons/a.md': lesson(
      cell(
        "const options = { encoding: 'windows-1252' }",
        "record('csv', (await readCsv('a.csv', options))[0].price)",
        "record('json', await readJson<string>('a.json', options))",
        "record('text', await readText('a.json', options))",
        "record('mapped', String(await Promise.all([...['b.json'].map(readText), ...['b.json'].map(readJson)])))",
      ),
    ),
  }).build()
  expect(project.values()).toEqual({ csv: '5 €', json: 'Köln', text: '"Köln"', mapped: '[7],7' })
  project.succeeds(['check'])
})

test.each([
  ['readCsv', { delimiter: ';' }, 'Did you mean "separator"?'],
  ['readCsv', { header: false }, 'Give a row number or an array of names.'],
  ['readCsv', { missing: [-999] }, "Give an array of strings, such as ['NA', '-999']."],
  ['readJson', { separator: ';' }, 'It takes encoding.'],
  ['readText', 'latin1', "Write them as in readText(path, { encoding: 'utf-16' })."],
])('%s refuses the options %j', async (reader, options, remedy) => {
  await expect(createKit(new Recorder({}), {})[reader]('a', options)).rejects.toMatchObject({ remedy })
})

test('importing JSON with a long integer is an error that points to readJson', () => {
  const project = new Project({
    'lessons/ids.json': '{ "id": 9007199254740993 }',
    'lessons/a.md': lesson(cell("import ids from './ids.json'", 'console.log(ids)')),
  })
  expect(project.fails()).toMatch(
    /lessons\/a\.md:2:.*Line 1 of lessons\/ids\.json has the integer 9007199254740993.*readJson/s,
  )
})
