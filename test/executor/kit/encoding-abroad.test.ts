import { expect, test } from 'vitest'
import { interactive, runEdited, siteOf, valueText } from '../../learner/support.ts'
import { runScript } from '../../notebook/support.ts'
import { describeInBrowser } from '../../support/browser.ts'
import { cell } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

const read = "const [row] = await readCsv('a.csv', { encoding: 'windows-1252' })"
const project = new Project({
  'lessons/a.csv': Buffer.from('town;price\nK\xf6ln;5 \x80\n', 'latin1'),
  'lessons/a.md': interactive('It is {{text}}.', cell(read, "record('text', row.town)", 'console.log(row.price)')),
})

test('an exported script reads a file in another encoding', () => {
  expect(runScript(project).stdout).toContain('5 €')
})

describeInBrowser("a reader's Run", (newPage) => {
  const open = siteOf(project, newPage)

  test('reads it too', async () => {
    const page = await open('a')
    await runEdited(page.locator('.cell').first(), `${read}; record('text', row.town + ', ' + row.price)`)
    expect(await valueText(page, 'text')).toBe('Köln, 5 €')
  })
})
