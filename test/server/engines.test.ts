import { test } from 'vitest'
import { interactive, soon } from '../learner/support.ts'
import { serve } from '../support/dev.ts'
import { describeInEngines } from '../support/engines.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const text = (n, ...more) =>
  interactive(
    ...more,
    'It is $x = {{n}}$.',
    ':::details[More]\nInside.\n:::',
    cell('//| label: one', `record('n', ${n})`),
  )

describeInEngines('the preview', (tab) => {
  test('fades, updates in place and runs', async () => {
    const project = new Project(text(1))
    const { url, shows } = await serve(project)
    await shows('/a.html', 'a.run.js')
    await tab.open(`${url}a.html`)
    await tab.click('.details > summary')
    await tab.evaluate(() => void Object.assign(window, { isSameLoad: true }))

    project.write('lessons/a.md', text(2, cell('await new Promise((go) => setTimeout(go, 1e5))')))
    await soon(() => tab.text('#showwork-activity')).toMatch(/^Running cell 1 of 2/)
    await soon(() => tab.evaluate(() => getComputedStyle(document.querySelector('.value')).opacity)).toBe('0.45')
    project.write('lessons/a.md', text(3, '## Added'))
    await soon(() => tab.text('#one .outputs')).toMatch(/3/)
    await tab.runEdited('#one', "record('n', 4)")
    const state = () => [
      window.isSameLoad,
      document.querySelector('.details').open,
      document.querySelector('.value').textContent,
    ]
    await soon(() => tab.evaluate(state)).toEqual([true, true, '4'])
  })
})
