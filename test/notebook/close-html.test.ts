import { expect, test } from 'vitest'
import { imported, markdown, notebook } from './support.ts'

const fromCells = (...sources) =>
  imported(
    notebook(
      'python',
      sources.map((source) => markdown(source)),
    ),
  )

test('HTML that a cell leaves open is closed at its end, and a tag in a sentence becomes text', () => {
  const { project, lesson } = fromCells(
    '# T',
    '<div class="alert">\n<center>\n\n*One*',
    '## <font color="red">Two',
    '- <b><i>Three\n- Four',
    '</div>\n\nThe <title> tag, <style> and Array<string>.',
  )
  expect(lesson).toContain(
    '*One*\n\n</center>\n\n</div>\n\n## <font color="red">Two</font>\n\n- <b><i>Three</i></b>\n- Four',
  )
  expect(project.build().page()).toContain('The &lt;title> tag, &lt;style> and Array&lt;string>.')
})

test('a cell whose comment does not end where it seems to is kept off the page', () => {
  const { project, report } = fromCells('# T', 'Why? <!-- a\n\nSECRET -->', '<!-- <!-- a --> SECRET -->', 'Shown')
  expect(report).toContain('The whole cell is left off the page.')
  expect(project.build().page()).toContain('Shown')
  expect(project.page()).not.toContain('SECRET')
})
