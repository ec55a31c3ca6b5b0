import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { openProject } from '../../build/pipeline/project.ts'
import { Scheduler } from '../../build/pipeline/scheduler/scheduler.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { importing } from './importing.ts'

/** Gives a function that updates one scheduler, and returns the codes of its lessons' errors. */
function scheduled({ root }) {
  const scheduler = new Scheduler(root, { watches: true })
  onTestFinished(() => scheduler.stop())
  return async (opened) => {
    scheduler.update(opened, opened.files)
    if (scheduler.pending > 0) await once(scheduler, 'idle')
    return [...scheduler.outcomes.values()].flatMap(({ built }) => built.diagnostics.map(({ code }) => code)).sort()
  }
}

test('a lesson that appears just after the project was listed is found by the next update', async () => {
  const project = new Project({ 'lessons/a.md': cell(importing('x', 'z')), 'lessons/b.md': '{{z.md#v}}' })
  const errorsAfter = scheduled(project)
  const before = await openProject(project.root)
  project.write('lessons/z.md', cell("export const x = record('v', 1)"))
  expect(await errorsAfter(before)).toEqual(['lesson-import', 'quoted-lesson'])
  expect(await errorsAfter(await openProject(project.root))).toEqual([])
})

test('a file without a page that is away for a moment is found by the next update', async () => {
  const text = cell("export const x = record('v', 1)")
  const project = new Project({
    'lessons/_z.md': text,
    'lessons/a.md': cell(importing('x', '_z')),
    'lessons/b.md': '{{_z.md#v}}',
  })
  const errorsAfter = scheduled(project)
  const before = await openProject(project.root)
  // As `update` does, to see whether its importers are stale.
  before.fingerprints.of('content', 'lessons/_z.md')
  project.remove('lessons/_z.md')
  expect(await errorsAfter(before)).toEqual(['lesson-import', 'quoted-lesson'])
  project.write('lessons/_z.md', text)
  expect(await errorsAfter(await openProject(project.root))).toEqual([])
})
