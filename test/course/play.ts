import fs from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { Reruns } from '../../build/check/reruns.ts'
import { programsOf } from '../../build/pipeline/running/programs.ts'
import { Batch } from '../../build/pipeline/scheduler/batch.ts'
import { join } from '../../build/pipeline/stages/join.ts'
import { readLesson } from '../../build/pipeline/stages/read.ts'
import { Project, repository } from '../support/project.ts'

/**
 * What a reader gets from a lesson of the course at each of `settings`, after `edits`, which are pairs of old and new
 * code. Only a claim may go wrong: an error, a warning or a gap in the page fails the test.
 */
export async function play(name, edits = [], settings = [{}]) {
  const copy = new Project()
  fs.cpSync(path.join(repository, 'lessons'), copy.path('lessons'), { recursive: true })
  const file = `lessons/intro-to-ai/${name}.md`
  for (const [before, after] of edits) {
    expect(copy.read(file)).toContain(before)
    copy.write(file, copy.read(file).replace(before, after))
  }
  const batch = new Batch(copy.root, { jobs: 2 })
  return await batch.retrying(async (project) => {
    const { lesson } = await readLesson(project, file)
    const reruns = new Reruns(project, await batch.runners(project))
    async function playAt(setting) {
      const { recording, diagnostics } = await reruns.withSettings(lesson, programsOf(lesson)[0], setting)
      const { joined } = await join(project, lesson, recording)
      const faults = [...diagnostics, ...joined.diagnostics].filter(({ code }) => code !== 'false-claim')
      expect(faults, JSON.stringify(setting)).toEqual([])
      const all = (field) => recording.cells.flatMap((cell) => cell[field])
      return {
        values: Object.fromEntries(all('values').map(({ key, text }) => [key, text])),
        falseClaims: all('claims').flatMap(({ text, holds }) => (holds ? [] : text)),
        printed: all('outputs').reduce((text, output) => text + (output.text ?? ''), ''),
        figures: Object.fromEntries([...joined.figures].map(([figure, { svg }]) => [figure, svg])),
      }
    }
    return await Promise.all(settings.map(playAt))
  })
}
