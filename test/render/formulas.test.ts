import { color, lab } from 'd3-color'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { builtInDefaults } from '../../build/lesson/settings.ts'
import { valueTex } from '../../build/render/tex.ts'
import { cell, lesson } from '../support/markdown.ts'
import { html, render, value } from './render.ts'

/** The text of each formula, with `^` before a power. */
const formulasIn = (page) =>
  [...page.matchAll(/<math.*?<\/math>/gs)].map(([math]) =>
    math.replaceAll('<msup><mn>10</mn>', '10^').replace(/<[^>]*>|[\u2061-\u2064]/g, ''),
  )
const withMacros = (macros) => ({ defaults: { ...builtInDefaults, macros } })
const formulas = async (text, results, options) => formulasIn(await html(text, results, options))

describe('macros', () => {
  test.each([
    ['\\newcommand{\\f}{x}', '\\f', 'x'],
    ['\\newcommand\\f[2]{#2#1}', '\\f ab', 'ba'],
    ['\\newcommand{\\f}[2][x]{#1#2}', '\\f{a}\\f[y]{b}', 'xayb'],
    ['\\newcommand{\\alpha}{a}', '\\alpha', 'a'],
    ['\\newcommand{\\f}{x}\\providecommand{\\f}{y}', '\\f', 'x'],
    ['\\let\\old\\phi \\renewcommand{\\phi}{\\old 1}', '\\phi', 'ϕ1'],
    ['\\DeclareMathOperator{\\se}{se}', '\\se', 'se'],
    ['\\def\\f{\\g}\\gdef\\g{x}', '\\f', 'x'],
    ['\\newcommand{\\red}[1]{\\textcolor{#ff0000}{#1}}', '\\red x', 'x'],
    ['\\definecolor{sea}{RGB}{0,80,160}', '\\textcolor{sea}{x}', 'x'],
  ])('%s holds for later formulas, and shows nothing itself', async (definition, use, text) => {
    expect(await formulas(lesson(`$$\n${definition}\n$$`, `$${use}$`))).toEqual([text])
  })

  test("the config's take arguments, use each other, and give way to the lesson's from there on", async () => {
    const macros = { '\\E': 'E', '\\of': '\\E[#1]' }
    const text = lesson('$\\of{x}$', '$\\renewcommand{\\E}{M}$', '$\\of{y}$')
    expect(await formulas(text, [], withMacros(macros))).toEqual(['E[x]', 'M[y]'])
  })

  test('a solution and a footnote have those that are written above them', async () => {
    const text = lesson(
      '$\\def\\f{x}$ See.[^a]',
      '[^a]: $\\f$',
      '::::exercise\nDo it.\n\n:::solution\n$\\f$\n:::\n::::',
      '$\\def\\f{y}\\f$',
    )
    expect(await formulas(text)).toEqual(['x', 'y', 'x'])
  })

  test('the title and a placed figure may use one from further down the file, but prose may not', async () => {
    const figure = { kind: 'figure', name: 'f', svg: '<svg viewBox="0 0 1 1">\n</svg>', caption: '$\\f$' }
    const text = lesson('# On $\\f$', cell('// hide', "'$\\\\f$'"), '$\\f$', '$\\def\\f{x}$', '::figure[f]')
    const { summary, html, faults } = await render(text, [[figure]])
    expect([summary.title, formulasIn(html)]).toEqual(['On x', ['x']])
    expect(faults).toEqual([expect.stringMatching(/^8:1 .*\\f\..*`macros`/)])
  })

  test('one that uses itself is an error where it is used', async () => {
    const { faults } = await render(lesson('$\\def\\f{\\f x}$', '$\\f$'))
    expect(faults).toEqual([expect.stringMatching(/^3:1 A macro here expands without end/)])
  })
})

describe('values', () => {
  const values = [
    value('m', -3),
    value('k', 2),
    value('p', 3.1e-12, '.1e'),
    value('r', 0.5, '.0%'),
    value('s', '-1e+5'),
  ]
  const set = async (tex) => (await formulas(lesson(`$${tex}$`, cell('')), [values]))[0]

  test.each([
    ['x = {{m}}', 'x=−3'],
    ['{{m}} + {{m}} - {{k}}', '−3+(−3)−2'],
    ['2 \\cdot {{m}}', '2⋅(−3)'],
    ['x {{m}}', 'x(−3)'],
    ['-{{m}}', '−(−3)'],
    ['{{m}}^2 {{k}}^2', '(−3)222'],
    ['({{m}})^2', '(−3)2'],
    ['{{m}}^\\circ', '−3∘'],
    ['f({{m}}, {{m}})', 'f(−3,−3)'],
    ['\\frac{ {{m}} }{ {{m}} } e^{{m}}', '−3−3e−3'],
    ['|{{m}}| {{m}}', '|−3|(−3)'],
    ['\\left|x\\right| {{m}}', '|x|(−3)'],
    ['\\sin {{m}}', 'sin(−3)'],
    ['1 {{m:+}} x {{k:+}}', '1−3x+2'],
    ['p = {{p}}', 'p=3.1×10^−12'],
    ['1/{{p}}', '1/(3.1×10^−12)'],
    ['{{r}}^2', '(50%)2'],
    ['\\text{p is {{p}}}', 'p\u00a0is\u00a03.1\u00a0×\u00a010⁻¹²'],
    ['\\def\\sq#1{#1^2 + #1}\\sq{ {{m}} }', '(−3)2+(−3)'],
    ['1 + {{s}}', '1+-1e+5'],
  ])('%s reads %s', async (tex, text) => {
    expect(await set(tex)).toBe(text)
  })

  test('whatever the numbers, a formula reads as the sum that was meant', async () => {
    const number = fc.oneof(fc.integer({ min: -99, max: 99 }), fc.double({ min: -1e-5, max: 1e-5, noNaN: true }))
    const operator = fc.constantFrom('+', '-', '\\times', '/')
    const property = fc.asyncProperty(number, number, operator, async (a, b, sign) => {
      const recorded = [value('a', a), value('b', b)]
      const [text] = await formulas(lesson(`$1 - {{a}} ${sign} {{b}}$`, cell('')), [recorded])
      const read = text.replace(/10\^(−?\d+)/g, '1e$1').replaceAll('−', '-')
      const [first, second] = recorded.map((each) => `(${each.text.replace(/e(.*)/, '*1e$1')})`)
      const meant = `1 - ${first} ${sign.replace('\\times', '*')} ${second}`
      const [got, wanted] = [read.replaceAll('×', '*'), meant].map((code) => new Function(`return ${code}`)())
      if (Number.isFinite(wanted))
        expect(Math.abs(got - wanted)).toBeLessThanOrEqual(1e-6 * Math.max(1, Math.abs(wanted)))
    })
    await fc.assert(property, { seed: 3, numRuns: 60 })
  })

  test('TeX for other renderers has the same brackets and powers', () => {
    expect(valueTex('-3.1e-12', true, 'operand')).toBe('{(-3.1 \\times 10^{-12})}')
    expect(valueTex('1,234.5%', true)).toBe('{1{,}234.5\\%}')
  })
})

test.each(['blue', 'navy', 'red', '#006400', 'Purple', 'yellow'])(
  '%s has a twin that reads in the dark',
  async (name) => {
    const page = await html(`$\\textcolor{${name}}{x}$`)
    const [, own, light, dark] = /color:([^;]+);color:light-dark\((.+?),(.+?)\)/.exec(page)
    expect(light).toBe(own)
    expect(lab(color(dark)).l).toBeGreaterThan(60)
  },
)
