import { describe, expect, test } from 'vitest'
import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'

const parse = (text) => parseLesson('lessons/a.md', text, { defaults: builtInDefaults })
const task = ':::exercise\nDo it.\n:::'
const inTask = (text) => `::::exercise\nDo it.\n\n${text}\n::::`

describe('under `solutions: false`', () => {
  const read = (text) => parse(lesson(frontMatter('solutions: false'), text))

  test.each([
    ':::solution\nSECRET\n:::',
    '::: solution\nSECRET\n:::',
    '::: Solution\nSECRET\n:::',
    ':::SOLUTION\nSECRET\n:::',
    '::: {.solution}\nSECRET\n:::',
    '::: {.callout-note .solution collapse="true"}\nSECRET\n:::',
    '::: {.callout-solution}\nSECRET\n:::',
    '::: {#sol-one}\nSECRET\n:::',
    ':::{solution} one\nSECRET\n:::',
    '```{solution} one\nSECRET\n```',
    ':::solutions\nSECRET\n:::',
    ':::soluton\nSECRET\n:::',
    ':::answer\nSECRET\n:::',
    '::: {.answer}\nSECRET\n:::',
    '::: {.sol}\nSECRET\n:::',
    '::: {.soluton}\nSECRET\n:::',
    '::: {#solution}\nSECRET\n:::',
    '::solution\nSECRET\n::',
    ':::solution\nSECRET',
    'Do it.\n:::solution\nSECRET\n:::',
    ':::solution SECRET :::',
    ':::details[Solution]\nSECRET\n:::',
    ':::details[Click to see the solution]\nSECRET\n:::',
    '::: {.callout-tip collapse="true"}\n## Solution\nSECRET\n:::',
    '::: {.callout-tip title="Solution" collapse="true"}\nSECRET\n:::',
    '::: {.content-visible when-profile="solutions"}\nSECRET\n:::',
    ':::proof[Solution]\nSECRET\n:::',
    '> [!SOLUTION]\n> SECRET',
    '??? solution\n    SECRET',
    '<details>\n<summary><b>Solution</b></summary>\n\nSECRET\n\n</details>',
    '<div class="solution">\n\nSECRET\n\n</div>',
    '<solution>SECRET</solution>',
    '[SECRET]{.solution}',
    '## Part one {.solution}\n\nSECRET',
    '\\begin{solution}\nSECRET\n\\end{solution}',
    '<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->',
    inTask('**Solution.** SECRET'),
    inTask('*Answer:* SECRET'),
    inTask(':::hint[Answer]\nSECRET\n:::'),
    inTask(fence('python solution', 'SECRET')),
    inTask(fence('js {.solution}', 'SECRET')),
    inTask(fence('ts wrong solution', 'SECRET')),
    inTask(fence('ts Solution', 'SECRET')),
    `${task}\n\n### Solution\n\nSECRET`,
    `${task}\n\n${cell('// Solution', 'SECRET')}`,
    `${task}\n\n${fence('ts solution', 'SECRET')}`,
    fence('ts answer', 'SECRET'),
    cell('//| solution: true', 'SECRET'),
    cell('//| tags: [solution]', 'SECRET'),
    cell('// BEGIN SOLUTION', 'SECRET', '// END SOLUTION'),
  ])('%j is withheld or refused', async (text) => {
    const { lesson, diagnostics } = await read(text)
    if (diagnostics.some(({ severity }) => severity === 'error')) return
    expect((lesson.withheld ?? lesson).source).not.toContain('SECRET')
  })

  test.each([
    ':::example[Solutions of a quadratic]\nTwo.\n:::',
    ':::example\nSolve it.\n\n**Solution.** Two.\n:::',
    ':::details[Answer]\nTwo.\n:::',
    inTask('Answer: ______'),
    inTask('Answer in metres.\n\nSolution sets may be empty.'),
    '<!-- BEGIN SOLUTION\nTwo.\nEND SOLUTION -->',
  ])('%j passes', async (text) => {
    expect((await read(text)).diagnostics).toEqual([])
  })
})
