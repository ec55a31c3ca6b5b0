import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { openProject } from '../../build/pipeline/project.ts'
import { Scheduler } from '../../build/pipeline/scheduler/scheduler.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { importing } from './importing.ts'

test('a lesson that appears just after the project was listed is found by the next update', async () => {
  const project = new Project({ 'lessons/a.md': cell(importing('x', 'z')), 'lessons/b.md': '{{z.md#v}}' })
  const scheduler = new Scheduler(project.root, { watches: true })
  onTestFinished(() => scheduler.stop())
  async function errorsAfter(opened) {
    scheduler.update(opened, opened.files)
    await once(scheduler, 'idle')
    return [...scheduler.outcomes.values()].flatMap(({ built }) => built.diagnostics.map(({ code }) => code)).sort()
  }
  const before = await openProject(project.root)
  project.write('lessons/z.md', cell("export const x = record('v', 1)"))
  expect(await errorsAfter(before)).toEqual(['lesson-import', 'quoted-lesson'])
  expect(await errorsAfter(await openProject(project.root))).toEqual([])
})
