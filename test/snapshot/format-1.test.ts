// format-1/snapshots/ was written by version 0.1.0, and authors have such files in git. It must never be rebuilt.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { groupByLesson, readSnapshot } from '../../build/snapshot/read.ts'
import { commit } from '../support/git.ts'
import { Project } from '../support/project.ts'

function stored() {
  const project = new Project()
  fs.cpSync(path.join(import.meta.dirname, 'format-1'), project.root, { recursive: true })
  return project
}

test('stored snapshots are read whole', () => {
  const files = Object.entries(stored().files('snapshots')).map(([file, content]) => ({
    path: file.replaceAll(path.sep, '/'),
    content,
  }))
  expect(readSnapshot(groupByLesson(files).get('course/every-result'))).toEqual({
    values: new Map(
      Object.entries({
        peak: '94.2%',
        'peak:.2f': '0.94',
        town: 'Köln "am" Rhein',
        true: '9007199254740993',
        seconds: '<volatile>',
      }),
    ),
    claims: ['The peak is high'],
    outputs: [
      { kind: 'text', cell: 'train', text: 'round 1: 61%\n  round 2: 78%\n' },
      {
        kind: 'table',
        cell: 'train',
        caption: 'Marks',
        columns: ['name', 'mark'],
        rows: [
          ['आशा', '12'],
          ['a | b', ''],
        ],
      },
      { kind: 'text', cell: 'train', text: 'bell \u0007\n\n\n' },
      { kind: 'error', text: 'TypeError: No rules' },
    ],
    figures: new Map([
      ['timing', { alt: '<volatile>' }],
      ['shapes', { caption: 'A peak of {{peak}}.', alt: 'Shapes.', svg: expect.stringContaining('<circle r="2"') }],
    ]),
  })
})

test('they pass check as they are, and diff compares new results with them', () => {
  const project = stored()
  commit(project.root)
  project.succeeds(['check'])
  project.replace('lessons/course/every-result.md', '0.942', '0.931')
  expect(project.build().succeeds(['diff']).stdout).toMatch(
    /94\.2% → 93\.1%.*1 lesson changed since HEAD: 2 values, 2 sentences\./s,
  )
})
