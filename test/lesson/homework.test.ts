import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { joinLesson } from '../../build/join/join.ts'
import { questionOf } from '../../build/join/number-question.ts'
import { numberLineOf } from '../../build/lesson/homework/number-line.ts'
import { parseLesson } from '../../build/lesson/parse.ts'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { judge } from '../../build/shared/number-answer.ts'
import { marksOf } from '../../build/shared/number-marks.ts'
import { cell, fence, frontMatter, lesson } from '../support/markdown.ts'

const parse = (text) => parseLesson('lessons/a.md', text, { defaults: builtInDefaults })
const task = ':::exercise\nDo it.\n:::'
const inTask = (text) => `::::exercise\nDo it.\n\n${text}\n::::`

describe('a quiz that asks for a number', () => {
  const results = {
    cells: [
      {
        outputs: [],
        claims: [],
        values: [
          { key: 'se', type: 'number', raw: '5.7249', text: '5.72', spec: '.2f' },
          { key: 'share', type: 'number', raw: '0.4523', text: '45.2%', spec: '.1%' },
          { key: 'price', type: 'number', raw: '1250.5', text: '$1,250.50', spec: '$,.2f' },
          { key: 'name', type: 'string', raw: 'Ada', text: 'Ada' },
        ],
      },
    ],
  }

  async function ask(line, lang = 'en') {
    const read = await parse(lesson(frontMatter(`lang: ${lang}`), `:::quiz\nHow much?\n${line}\n\nSo.\n:::`, cell('1')))
    const joined = await joinLesson(read.lesson, results)
    const [found] = joined.nodes.flatMap((node) => numberLineOf(node) ?? [])
    return { question: found && questionOf(found, joined), diagnostics: [...read.diagnostics, ...joined.diagnostics] }
  }

  test.each([
    ['= 5.72 ± 0.05', '5.67|5.77|5,7| 5.72 |+5.7|=5.7|५.७|572e-2', '5.669|5.771|-5.72|57'],
    ['= 12 ± 2%', '11.76|12,24', '11.75|12.25|14'],
    ['= -12 +/- 2%', '-11.76|−12.24|–12', '12|-12.25'],
    ['= 0 ± 0.1', '0|-0|-.1|0,1', '0.11'],
    ['= 0.3 ± 0', '0.3|.30', '0.3000001'],
    ['= 5.70', '5.7|5.695|5.7049', '5.705|5.694'],
    ['= 1.01', '1.005', '1.0049'],
    ['= −3', '-3|-3,0', '3|-3.5'],
    ['= 1,250', '1250|1,250|1 250|1.250,0|1.25e3', '1.25|125'],
    ['= 1.25', '1,25|1,250', '1250'],
    ['= 3.1e-12', '3.1e-12|3,14E-12|3.1 × 10^-12|3.1x10⁻¹²|0.0000000000031', '3.2e-12|0|3.1'],
    ['= 6.02e23 ± 1%', '6e23|5.9598e23', '6.1e23'],
    ['= 9.8 ± 0.1 m/s²', '9.9|9.7 m/s²', '9.91'],
    ['= 45% ± 2%', '47|43%|0.45', '47.1|0.45%|4.5'],
    ['= 45% ± 2', '47|43%', '48|100'],
    ['= {{se}}', '5.72|5.7249|5.715', '5.73'],
    ['= {{se}} ± 0.05', '5.67|5.7749', '5.669|5.775'],
    ['= {{share}}', '45.2|45.23%|0.452', '45.3'],
    ['= {{price}}', '1250.5|$1,250.50|1250,50', '1250.4'],
  ])('%s', async (line, right, wrong) => {
    const { question, diagnostics } = await ask(line)
    expect(diagnostics).toEqual([])
    const verdicts = (list) => list.split('|').map((typed) => `${typed}: ${judge(typed, question)}`)
    expect(verdicts(right).filter((each) => !each.endsWith('right'))).toEqual([])
    expect(verdicts(wrong).filter((each) => !each.endsWith('wrong'))).toEqual([])
  })

  test('tells too few digits, and what is no number, from a wrong answer', async () => {
    const { question } = await ask('= {{se}}')
    expect(['5.7', '6'].map((typed) => judge(typed, question))).toEqual(['rounded', 'rounded'])
    for (const typed of ['', ' ', 'five', '5.7.2', '0x5', 'Infinity', '1e999', '-'])
      expect(judge(typed, question), typed).toBe('unreadable')
  })

  test("reads the line and the answer with the marks of the lesson's language", async () => {
    const { question } = await ask('= 1.250,5 ± 0,5', 'de')
    const verdicts = ['1.250', '1251', '1250.5', '1,250'].map((typed) => judge(typed, question, marksOf('de')))
    expect(verdicts).toEqual(['right', 'right', 'right', 'wrong'])
  })

  test('takes both ends of a tolerance, and nothing beyond, at any scale', () => {
    const parts = [
      fc.integer({ min: -1e9, max: 1e9 }),
      fc.integer({ min: 0, max: 1e6 }),
      fc.integer({ min: -30, max: 30 }),
    ]
    const holds = fc.property(...parts, (digits, margin, power) => {
      const text = (whole) => `${whole}e${power}`
      const question = { answer: { text: text(digits) }, tolerance: { text: text(margin) } }
      const isRight = (by) => judge(text(digits + by), question) === 'right'
      expect([-margin - 1, -margin, margin, margin + 1].map(isRight)).toEqual([false, true, true, false])
    })
    fc.assert(holds, { seed: 1, numRuns: 2000 })
  })

  test.each([
    ['= twelve', 'does not give a number'],
    ['= 1/3', 'does not give a number'],
    ['= 12 ±', 'does not give a number'],
    ['= 12 m ± 1', 'does not give a number'],
    ['= 12 ± -1', 'negative'],
    ['= 1.2.3', 'not clear which number'],
    ['= 1e999', 'not clear which number'],
    ['= {{name}}', '`name` is "Ada"'],
    ['= {{sd}}', 'No cell records `sd`'],
    ['= {{share}} ± 0.5', 'points or wholes'],
  ])('%s is an error at its line', async (line, message) => {
    const found = (await ask(line)).diagnostics.map((each) => [each.place.line, each.message])
    expect(found).toEqual([[7, expect.stringContaining(message)]])
  })

  test.each(['= 1\n\n= 2', '= 1\n= 2', '= 1\n\n- [x] One\n- [ ] Two'])('%j has an answer too many', async (lines) => {
    const { diagnostics } = await parse(`:::quiz\nHow much?\n\n${lines}\n:::`)
    expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('for its answer already')])
  })
})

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
    'Do it.\n\n    :::solution\n    SECRET\n    :::',
    '：：：solution\nSECRET\n：：：',
    ':::solution\nSo.[^a]\n:::\n\n[^a]: First.\n\n[^a]: SECRET',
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

  test('the rest of the text keeps its lines, around an inline note too', async () => {
    const { lesson } = await read('Before.\n\n> :::solution\n> So.^[Why]\n> :::\n\nAfter.^[Kept]')
    expect(lesson.withheld.source.split('\n').slice(4).join('|')).toBe('Before.||> <!--|> |>  -->||After.^[Kept]|')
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
