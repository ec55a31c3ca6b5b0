// What a page does between a moved control and its results.
import fs from 'node:fs'
import { pathToFileURL } from 'node:url'
import { Key } from 'selenium-webdriver'
import { beforeAll, expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { describeInEngines } from '../support/engines.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { button, edit, interactive, press, runEdited, siteOf, soon, valueText, violations } from './support.ts'

const input = "const n = input('n', 3, { min: 1, max: 20, step: 1, label: 'Dice' })"
const filler = Array.from({ length: 40 }, () => 'Some words.')
const large = (initial) =>
  interactive(
    'The most is {{most}}.',
    cell(
      input.replace('3', initial),
      "record('most', 6 * n)",
      'const points = Array.from({ length: 700 }, (_, x) => ({ x, y: Math.sin(x * n), part: x % 3 }))',
      "const at = { x: 'x', y: 'y', fy: 'part', clip: true }",
      'const labels = Plot.text(points, { ...at, text: ({ x }) => `<${x}> &\\n"${n}"` })',
      "figure('large', { marks: [Plot.dot(points, { ...at, fill: 'y', title: 'x' }), labels] }, { alt: 'Dots' })",
    ),
  )
const project = new Project({
  'lessons/dice.md': interactive(
    'With {{n}} dice the most is {{most}}, or $6 \\times {{n}} = {{most}}$.',
    '::input[n]',
    cell(
      '// hide',
      input,
      'if (n === 19) while (true) {}',
      "if (n === 20) throw new Error('Too many')",
      "record('most', 6 * n)",
      "claim('They fit in one hand', n < 8)",
    ),
    cell(
      '//| label: shown',
      '//| code-fold: true',
      "table([{ dice: n, sides: 6 }], { caption: 'For {{n}} dice' })",
      "console.log('first line\\nn is', n)",
      "figure('bars', { height: 150, marks: [Plot.text([6 * n], { text: (most) => `top ${most}`, frameAnchor: 'middle' })] }, { caption: 'Up to {{most}}' })",
    ),
    cell('//| label: last', "console.log('the end')"),
  ),
  'lessons/above.md': interactive(
    cell('//| echo: false', input, 'table(Array.from({ length: n }, (_, row) => ({ row })))', "record('most', 6 * n)"),
    '::input[n]',
    'The most is {{most}}.',
    cell('//| echo: false', 'table(Array.from({ length: 21 - n }, (_, row) => ({ row })))'),
  ),
  'lessons/heavy.md': interactive(
    '::input[n]',
    'The most is {{most}}.',
    ...filler,
    cell(
      input,
      "record('most', 6 * n)",
      'table(Array.from({ length: 50 * n }, (_, row) => ({ row, product: row * n })))',
      'for (let line = 0; line < 100 * n; line++) console.log(line * n)',
      "figure('dots', { marks: [Plot.dotX(Array.from({ length: 100 * n }, (_, at) => at))] }, { alt: 'Dots' })",
    ),
  ),
  'lessons/guess.md': interactive(
    '::input[n]',
    'The most is {{most}}, and the least {{least}}.',
    cell(input, "record('least', n)"),
    ':::predict\nWhat is the most?\n:::',
    cell("console.log(record('most', 6 * n))", "claim('It is under 20', 6 * n < 20)"),
    [
      '::::exercise[Count the sides]',
      '```ts starter\nconst sides = 0\n```',
      '```ts solution\nconst sides = 6 * n\n```',
      "```ts check\nclaim('Six each', sides === 6 * n)\n```",
      '::::',
    ].join('\n\n'),
  ),
  'lessons/large.md': large(3),
  'lessons/large-4.md': large(4),
})

describeInBrowser('following a control', (newPage) => {
  const open = siteOf(project, newPage)
  const slider = (page) => page.locator('[type=range]')
  const dock = (page) => page.locator('.dock')
  const notices = (page) => page.locator('.notice:visible').allInnerTexts()
  const shows = (page, most) => soon(() => valueText(page, 'most')).toBe(`${most}`)
  async function moveTo(page, n) {
    await slider(page).fill(`${n}`)
    await shows(page, 6 * n)
  }
  const results = (page) =>
    page
      .locator('article :is(.outputs, [data-key]:not(.handle))')
      .evaluateAll((all) => all.map((each) => each.outerHTML.replace(/<[^<]*\bhandle\b[^>]*>/g, '')))

  test('each frame of a drag shows one run, and nothing opens, pulses or piles up', async () => {
    const page = await open('dice', { viewport: { width: 900, height: 1200 } })
    await moveTo(page, 4)
    const { frames, animations, nodes } = await page.evaluate(async () => {
      const range = document.querySelector('[type=range]')
      const text = (selector) => document.querySelector(selector).textContent
      const seen = { frames: new Set(), animations: 0, nodes: new Set() }
      for (let step = 0; step < 60 || seen.frames.size < 3; step++) {
        range.value = 4 + (step % 4)
        range.dispatchEvent(new Event('input', { bubbles: true }))
        await new Promise(requestAnimationFrame)
        const parts = ['[data-key=most]', 'math [data-key=most]', 'td', 'samp', 'figure text', 'figcaption']
        seen.frames.add(parts.map(text).join('|'))
        seen.animations += document.getAnimations().filter(({ effect }) => effect.target.dataset.key).length
        seen.nodes.add(document.querySelectorAll('article *').length)
      }
      return { ...seen, frames: [...seen.frames], nodes: seen.nodes.size }
    })
    const whole = (n) => `${6 * n}|${6 * n}|${n}|first line\nn is ${n}|top ${6 * n}|Figure 1. Up to ${6 * n}`
    expect([4, 5, 6, 7].map(whole)).toEqual(expect.arrayContaining(frames))
    expect({ animations, nodes }).toEqual({ animations: 0, nodes: 1 })
    expect(await page.locator('.report:visible').count()).toBe(0)
  })

  test('a selection survives a step, and so does the element of a number in a caption', async () => {
    const page = await open('dice')
    await moveTo(page, 4)
    const number = await page.locator('caption [data-key]').elementHandle()
    await page.evaluate(() => {
      const line = document.querySelector('samp').firstChild
      getSelection().setBaseAndExtent(line, 0, line, 5)
    })
    for (const most of [30, 36]) {
      await page.keyboard.press('ArrowRight')
      await shows(page, most)
    }
    expect(await number.evaluate((element) => element.isConnected && element.textContent)).toBe('6')
    expect(await page.evaluate(() => `${getSelection()}`)).toBe('first')
  })

  test('the default, Published and Reset each give the published page', async () => {
    const page = await open('dice')
    const published = await results(page)
    await moveTo(page, 9)
    await moveTo(page, 3)
    await soon(() => results(page)).toEqual(published)
    await page.locator('.change-bar').waitFor({ state: 'hidden' })

    await moveTo(page, 9)
    await button(page, 'Published').click()
    expect(await results(page)).toEqual(published)
    expect([await slider(page).inputValue(), await notices(page)]).toEqual(['3', []])
    await button(page, 'Yours').click()
    expect([await slider(page).inputValue(), await valueText(page, 'most')]).toEqual(['9', '54'])
    expect(await notices(page)).toHaveLength(1)

    await button(page, 'Published').click()
    await moveTo(page, 9)
    expect(await button(page, 'Yours').getAttribute('aria-pressed')).toBe('true')
    await button(dock(page), 'Reset').click()
    await page.locator('.change-bar').waitFor({ state: 'hidden' })
    expect(await results(page)).toEqual(published)
    await page.reload()
    expect(await slider(page).inputValue()).toBe('3')
  })

  test.each([
    ['light', {}],
    ['dark', { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }],
  ])('in %s, a false claim and an error are told in view, and go again', async (colorScheme, screen) => {
    const page = await open('dice', { colorScheme, ...screen })
    await moveTo(page, 8)
    expect(await notices(page)).toEqual(['No longer true: They fit in one hand'])
    await soon(() => page.locator('.dock [aria-live]').textContent()).toMatch(/one hand.*the most is 48.*Changes: \d/)
    expect((await page.locator('.change-bar').boundingBox()).height).toBeLessThan(50)
    expect(await violations(page)).toEqual([])

    await slider(page).fill('20')
    await soon(() => notices(page)).toEqual([expect.stringMatching(/error at these settings: Error: Too many/)])
    expect(await page.locator('p > [data-key=most].stale').innerText()).toBe('18')
    expect(await page.locator('#shown .stale td').first().innerText()).toBe('3')
    expect(await violations(page)).toEqual([])
    await moveTo(page, 7)
    expect(await page.locator('.notice, .stale').count()).toBe(0)
  })

  test('an endless run shows that it works, can be stopped, and is left for the next value', async () => {
    const page = await open('dice')
    await slider(page).fill('19')
    await page.locator('.working .controls').waitFor()
    await button(dock(page), 'Stop').click()
    await soon(() => notices(page)).toEqual(['Stopped. Results in grey are the published ones.'])
    await moveTo(page, 5)
    await slider(page).fill('19')
    await page.locator('.working .controls').waitFor()
    await moveTo(page, 6)
    await soon(() => page.locator('.working, .notice').count()).toBe(0)
  })

  test('Run, an edit, its Reset and the notebook all keep to the settings', async () => {
    const page = await open('dice')
    const last = page.locator('#last')
    await moveTo(page, 5)
    expect(await press(last, 'Run')).toBe('Ran. What changed is marked.')
    await runEdited(last, "console.log('twice', 2 * n)")
    await moveTo(page, 3)
    await soon(() => last.locator('.output').innerText()).toBe('twice 6')
    await edit(last, "console.log('thrice', 3 * n)")
    await moveTo(page, 6)
    await soon(() => last.locator('.output').innerText()).toBe('thrice 18')
    await press(last, 'Reset')
    expect([await last.locator('.output').innerText(), await valueText(page, 'most')]).toEqual(['the end', '36'])

    const [download] = await Promise.all([page.waitForEvent('download'), page.locator('.doDownload').click()])
    const notebook = fs.readFileSync(await download.path(), 'utf8')
    expect(notebook).toContain('With 6 dice the most is 36')
    expect(notebook).toContain(JSON.stringify('{"settings":{"n":6},"seed":0}').slice(1, -1))
  })

  test('the notebook has what an attempt prints at the settings, though it was never run', async () => {
    const page = await open('guess')
    await slider(page).fill('5')
    await edit(page.locator('[data-role=starter]'), "const sides = 6 * n\nconsole.log('sides:', sides)")
    const [download] = await Promise.all([page.waitForEvent('download'), page.locator('.doDownload').click()])
    expect(fs.readFileSync(await download.path(), 'utf8')).toMatch(/"sides: 30.*Six each/s)
  })

  test('a large figure, which is guarded in slices, is drawn as a build would publish it', async () => {
    const marks = (page) =>
      page.locator('figure > svg').evaluate((svg) => svg.innerHTML.replace(/\n|\w+:(?=\d)|\d+:/g, ''))
    const [page, built] = [await open('large'), await open('large-4')]
    await moveTo(page, 4)
    await soon(() => page.locator('figure.changed').count()).toBe(1)
    expect(await marks(page)).toBe(await marks(built))
    expect(await press(built.locator('.cell'), 'Run')).toBe('Ran. The results are as published.')
  })

  test('the dock leaves the edge of the screen where the control is', async () => {
    const page = await open('above', { viewport: { width: 360, height: 420 } })
    await slider(page).evaluate((range) => scrollBy(0, range.getBoundingClientRect().bottom - innerHeight + 10))
    await slider(page).evaluate((range) => range.focus({ preventScroll: true }))
    await page.keyboard.press('ArrowRight')
    await shows(page, 24)
    const [bar, range] = [await page.locator('.change-bar').boundingBox(), await slider(page).boundingBox()]
    expect(bar.y + bar.height).toBeLessThan(range.y)
    await page.mouse.wheel(0, 250)
    await soon(async () => (await page.locator('.change-bar').boundingBox()).y).toBeGreaterThan(300)
  })

  test('long outputs off the screen catch up, and at once for print', async () => {
    const page = await open('heavy')
    const shown = () => [
      document.querySelector('tbody').lastChild.textContent,
      // biome-ignore lint/performance/useDomNodeTextContent: lines are wanted as they are shown.
      document.querySelector('samp').innerText.split('\n').slice(-1)[0],
      document.querySelectorAll('circle').length,
    ]
    await moveTo(page, 15)
    await soon(() => page.evaluate(shown)).toEqual(['74911235', '22485', 1500])
    const printed = page.evaluate(`new Promise((resolve) => new MutationObserver(() => {
      dispatchEvent(new Event('beforeprint'))
      resolve((${shown})())
    }).observe(document.querySelector('[data-key=most]'), { characterData: true, subtree: true }))`)
    await moveTo(page, 20)
    expect(await printed).toEqual(['99919980', '39980', 2000])
  })

  test('a drag gives nothing of a prediction away until it is revealed', async () => {
    const page = await open('guess')
    await slider(page).fill('5')
    await soon(() => valueText(page, 'least')).toBe('5')
    expect([await valueText(page, 'most'), await notices(page)]).toEqual(['18', []])
    await page.locator('.covered > summary').click()
    await shows(page, 30)
    expect(await notices(page)).toEqual(['No longer true: It is under 20'])
  })
})

describeInEngines('following a control', (tab) => {
  beforeAll(() => void project.build())
  const open = (id) => tab.open(pathToFileURL(project.path(`site/${id}.html`)).href)
  const range = '[type=range]'

  test('prose, formula, table, figure and claim follow', async () => {
    await open('dice')
    await tab.type(range, ...Array(5).fill(Key.ARROW_RIGHT))
    await soon(() => tab.text('.notice')).toBe('No longer true: They fit in one hand')
    await soon(() => tab.text('figcaption')).toBe('Figure 1. Up to 48')
    const texts = () =>
      ['p > [data-key=most]', 'math [data-key=most]', 'td', 'figure text'].map(
        (selector) => document.querySelector(selector).textContent,
      )
    await soon(() => tab.evaluate(texts)).toEqual(['48', '48', '8', 'top 48'])
    await tab.click('.dock .reset')
    await soon(() => tab.text('figcaption')).toBe('Figure 1. Up to 18')
  })

  test('the control keeps its place as a table above it grows and shrinks, even at the ends of the page', async () => {
    await open('above')
    const top = () => tab.evaluate((range) => document.querySelector(range).getBoundingClientRect().top, range)
    const before = await top()
    const moves = [
      [Key.END, 120],
      [Key.ARROW_LEFT, 114],
      [Key.HOME, 6],
      [Key.ARROW_RIGHT, 12],
    ]
    await tab.evaluate((range) => document.querySelector(range).focus(), range)
    for (const [key, most] of moves) {
      await tab.driver.actions().sendKeys(key).perform()
      await soon(() => tab.text('p > [data-key=most]')).toBe(`${most}`)
      expect(Math.abs((await top()) - before)).toBeLessThan(1.5)
    }
  })
})
