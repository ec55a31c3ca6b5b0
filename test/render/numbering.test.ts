import { parseHTML } from 'linkedom'
import { describe, expect, test } from 'vitest'
import { lesson } from '../support/markdown.ts'
import { html, render } from './render.ts'

const tex = String.raw
const equation = (label) => tex`$$\begin{equation} x \label{${label}} \end{equation}$$`
const finder = (markup) => (selector) => [...parseHTML(`<main>${markup}</main>`).document.querySelectorAll(selector)]
const texts = (markup, selector) => finder(markup)(selector).map(({ textContent }) => textContent.trim())

describe('equations', () => {
  async function numbers(...blocks) {
    const page = await html(lesson(...blocks))
    expect(page).not.toContain('tml-eqn')
    return [texts(page, '.tml-tag'), texts(page, 'math:not([display])')]
  }

  test('are numbered in the text of the page, closed blocks included', async () => {
    const closed = `:::details\n${equation('b')}\n:::`
    expect(await numbers(equation('a'), closed, equation('c'), tex`$\eqref{c}$ $\ref{b}$`)).toEqual([
      ['(1)', '(2)', '(3)'],
      ['(3)', '2'],
    ])
  })

  test('keep their labels after an unmatched bracket', async () => {
    const rows = tex`$$\begin{align} x \label{a} \\ y \in (0, 1] \label{b} \\ z \label{c} \end{align}$$`
    expect((await numbers(rows, tex`$\ref{a}$ $\ref{b}$ $\ref{c}$`))[1]).toEqual(['1', '2', '3'])
  })

  test('keep their numbers in translation', async () => {
    const both = (first, second) => `${equation(first)}\n\n[hi] ${equation(second)}`
    const item = `- One ${equation('d')}\n  [hi] एक ${equation('d')}`
    expect(
      await numbers(
        '---\nlanguages: [en, hi]\n---\n# T',
        'A',
        both('a', 'a'),
        both('b', 'c'),
        item,
        equation('e'),
        tex`$\ref{c}$ $\ref{e}$`,
      ),
    ).toEqual([
      ['(1)', '(1)', '(2)', '(2)', '(3)', '(3)', '(4)'],
      ['2', '4'],
    ])
  })

  test("count once in a quiz's right answer", async () => {
    const [shown] = await numbers(`:::quiz\nQ\n\n- [x] ${equation('a')}\n- [ ] b\n:::`, equation('c'))
    expect(shown).toEqual(['(1)', '(1)', '(2)'])
  })

  test('follow the rules of amsmath', async () => {
    expect(
      await numbers(
        tex`$$\begin{align} a \notag \\ b \label{b} \\ c \tag{$\star$} \label{c} \end{align}$$`,
        tex`$$\begin{equation}\begin{split} a \label{s} \\ b \end{split}\end{equation}$$`,
        tex`$$\begin{multline} a \label{m} \\ b \end{multline}$$`,
        tex`$$a \tag*{A} \label{t}$$`,
        tex`$\ref{b}$ $\eqref{c}$ $\ref{s}$ $\ref{m}$ $\eqref{t}$`,
      ),
    ).toEqual([
      ['(1)', '(⋆)', '(2)', '(3)', 'A'],
      ['1', '(⋆)', '2', '3', '(A)'],
    ])
  })

  test('have labels in any script, and with any punctuation', async () => {
    const labels = ['एक', 'दो', 'eq:a', 'eq.a', 'a b']
    const [, references] = await numbers(...labels.map(equation), ...labels.map((label) => tex`$\ref{${label}}$`))
    expect(references).toEqual(['1', '2', '3', '4', '5'])
  })

  test('an unknown label and a repeated one are reported', async () => {
    expect((await render(lesson(equation('mean'), equation('mean')))).faults).toEqual([
      expect.stringContaining('3:1 Two equations have the label `mean`.'),
    ])
    expect((await render(lesson(equation('mean'), tex`$\eqref{maen}$`))).faults).toEqual([
      expect.stringContaining('3:1 No published lesson has the label `maen`. Did you mean `mean`?'),
    ])
  })
})

describe('footnotes', () => {
  const exercise = (inside) =>
    `::::exercise\n${['starter', 'check', 'solution'].map((role) => `\`\`\`ts ${role}\n1 // <1>\n\`\`\``).join('\n')}\n${inside}\n::::`

  test.each([
    ['.hint', ':::hint\nLook[^a]\n:::'],
    ['.answer', ':::quiz\nQ\n\n- [x] a\n- [ ] b\n\nWhy[^a]\n:::'],
    ['.solution', exercise('1. Since[^a]')],
    ['.details', ':::details\nLook[^a]\n:::'],
  ])('one that only %s cites stands inside it, with those that it cites', async (cover, text) => {
    const notes = '[^a]: Spoiler[^b]\n\n[^b]: Deeper\n\n[^c]: Public'
    const page = await render(lesson('---\ninteractive: true\n---', text, 'Open[^c]', notes))
    expect(page.faults).toEqual([])
    expect(texts(page.html, `details${cover} .footnotes li`)).toEqual(['Spoiler3 ↩', 'Deeper ↩'])
    expect(finder(page.html)('details .footnotes ol')[0].getAttribute('start')).toBe('2')
    expect(texts(page.html, 'section.footnotes li')).toEqual(['Public ↩'])
    expect(/Spoiler|Deeper/.test(JSON.stringify(page.sections))).toBe(cover === '.details')
  })

  test("an author's own `details` keep theirs too", async () => {
    const closed = (name) => `<details><summary>Answer</summary>\n\nIt is so[^${name}]\n\n</details>`
    const page = await html(lesson(`${closed('a')}\n${closed('b')}`, 'Open[^c]', '[^a]: A', '[^b]: B', '[^c]: C'))
    const notesIn = (parent) => [...parent.querySelectorAll('li')].map(({ textContent }) => textContent)
    expect(finder(page)('details, section').map(notesIn)).toEqual([['A ↩'], ['B ↩'], ['C ↩']])
  })

  test('one that is cited in the open, or in a title that shows, stands once at the foot', async () => {
    const text = lesson(':::hint[See[^b]]\nIn[^a]\n:::', 'Out[^a] twice[^A]', '[^a]: A', '[^b]: B')
    const page = await html(text)
    expect(texts(page, 'section.footnotes li')).toEqual(['B ↩', 'A ↩ ↩2'])
    expect(texts(page, 'details .footnotes')).toEqual([])
  })

  test('one that two hints cite stands in each, and every link has its own target', async () => {
    const page = await html(lesson(':::hint\nA[^a]\n:::', ':::hint\nB[^a]\n:::', '[^a]: Shared'))
    expect(texts(page, 'section')).toEqual([])
    const hints = finder(page)('details')
    for (const hint of hints) {
      const ids = [...hint.querySelectorAll('[id]')].map(({ id }) => `#${id}`)
      expect([...hint.querySelectorAll('a')].map((link) => link.getAttribute('href')).reverse()).toEqual(ids)
    }
    expect(new Set(finder(page)('[id]').map(({ id }) => id)).size).toBe(4)
  })

  test('footnotes that double at each step are refused', async () => {
    const hint = (n) => `    :::hint\n    See[^${n}]\n    :::`
    const notes = Array.from({ length: 40 }, (_, n) => `[^${n}]: Note\n\n${hint(n + 1)}\n\n${hint(n + 1)}`)
    const { faults } = await render(lesson('Start[^0]', ...notes))
    expect(faults).toEqual([expect.stringContaining('repeated for more than 200 kB')])
  })
})
