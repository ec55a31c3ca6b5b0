import { expect, test } from 'vitest'
import { serve } from '../support/dev.ts'
import { openGate } from '../support/gate.ts'
import { cell, frontMatter, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

test('a page keeps its controls while its lesson runs, and shows no line for one that is yet to come', async () => {
  const gate = await openGate()
  const start = [frontMatter('interactive: true'), '::input[n]', cell('// hide', "input('n', 3, { min: 1, max: 9 })")]
  const project = new Project(lesson(...start))
  const { get, shows } = await serve(project)
  await shows('/a.html', 'id="input-n"')

  project.write('lessons/a.md', lesson(...start, 'New.', '::input[m]', cell(gate.stop('slow'), "input('m', true)")))
  await gate.during('slow', async () => {
    await shows('/a.html', 'New.')
    const { text } = await get('/a.html')
    expect(text).toContain('id="input-n"')
    expect(text).not.toMatch(/::input|id="input-m"/)
  })
  await shows('/a.html', 'id="input-m"')
})
