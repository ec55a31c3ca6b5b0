import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'
import { charts, tea } from './lessons.ts'
import {
  button,
  edit,
  interactive,
  press,
  runEdited,
  settled,
  siteOf,
  soon,
  statusOf,
  valueText,
  violations,
} from './support.ts'

const pouring = (cups) => `const cups = ${cups}\nrecord('cups', cups)\nconsole.log('cups:', cups)`

describeInBrowser('running and editing', (newPage) => {
  const quoted = interactive(
    'No value. Dr. Rao pours {{cups}}, e.g. at noon. `a. B` is not {{cups}}.',
    cell(pouring(4)),
  )
  const lessons = { 'lessons/tea.md': tea, 'lessons/charts.md': charts, 'lessons/quoted.md': quoted }
  const open = siteOf(new Project(lessons), newPage)

  test('the sentences that are quoted are those that `diff` would give', async () => {
    const page = await open('quoted')
    await runEdited(page.locator('.cell'), pouring(8))
    expect(await page.locator('.sentences li').allInnerTexts()).toEqual([
      'Dr. Rao pours 8, e.g. at noon.',
      'a. B is not 8.',
    ])
  })

  test('a browser without `Intl.Segmenter` runs an edit, and quotes the whole paragraph', async () => {
    const page = await open('quoted', { prepare: (each) => each.addInitScript('delete Intl.Segmenter') })
    expect(await runEdited(page.locator('.cell'), pouring(8))).toBe('Ran. What changed is marked.')
    expect(await page.locator('.sentences li').allInnerTexts()).toEqual([
      'No value. Dr. Rao pours 8, e.g. at noon. a. B is not 8.',
    ])
  })

  test.each(['file', 'http'])('over %s, an edit reaches every value, and there are two ways back', async (over) => {
    const page = await open('tea', { over })
    const order = page.locator('#order')
    const shown = () => page.locator('[data-key]').allTextContents()
    const published = await shown()
    expect(await button(page, 'Run').count()).toBe(3)
    expect(await press(order, 'Run')).toBe('Ran. The results are as published.')
    expect(await page.locator('.changed').count()).toBe(0)

    // However quickly Reset follows the edit, it is undone alone.
    await page.clock.setFixedTime(Date.now())
    await edit(order, pouring(8))
    await page.keyboard.press('Control+Enter')
    expect(await settled(order)).toBe('Ran. What changed is marked.')
    expect(await page.locator('h1').innerText()).toBe('Tea for 8')
    expect(await page.locator('.lede').innerText()).toBe('Tea for 8 people.')
    expect(await page.locator('p[lang=hi]').innerText()).toBe('हम 8 कप भरते हैं।')
    expect(await page.locator('math .changed').textContent()).toBe('2.000')
    expect(await page.locator('td [data-key]').getAttribute('title')).toBe('Published: 1.00')
    expect(await page.locator('#pot caption').innerText()).toBe('For 8 cups')
    expect(await page.locator('#pot td.changed').allTextContents()).toEqual(['2'])
    expect(await page.locator('[id="sw:contents"] a').first().textContent()).toBe('All 8 cups')
    expect(await order.locator('.output mark').innerText()).toBe('cups: 8')
    expect(await order.locator('.sentences li').allInnerTexts()).toContain('We pour 8 cups.')
    expect(await order.locator('.sentences math .echoed').textContent()).toBe('2.000')
    expect(await page.locator('#pot .claim').innerText()).toBe('No longer true: One pot is enough')
    expect(await page.locator('#last .output').innerText()).toBe('the end')
    expect(await page.locator('main').innerText()).not.toMatch(/a hidden line/)

    await button(page, 'Published').click()
    expect((await shown()).slice(2)).toEqual(published.slice(1))
    expect(await order.locator('.output').innerText()).toBe('cups: 4')
    expect(await page.locator('#pot .claim').isVisible()).toBe(false)
    await button(page, 'Yours').click()
    expect(await valueText(page, 'litres')).toBe('2.00')

    await press(order, 'Reset')
    expect((await shown()).slice(2)).toEqual(published.slice(1))
    expect(await page.locator('.changed, .claim, .change-bar:visible').count()).toBe(0)
    await order.getByRole('textbox').press('ControlOrMeta+z')
    expect(await order.getByRole('textbox').innerText()).toContain('cups = 8')
  })

  test('a forgotten `await` is suggested', async () => {
    const order = (await open('tea')).locator('#order')
    await runEdited(order, 'const load = async () => [1]\nload().map(String)')
    expect(await order.locator('.fault').innerText()).toMatch(/Line 2.*put await before that call/s)
  })

  test('errors name their line in plain words, and what did not run says so', async () => {
    const page = await open('tea')
    const [order, last] = [page.locator('#order'), page.locator('#last')]
    expect(await runEdited(order, 'const cups: number = 4\nconst more: number = cupz + 1')).toBe('Stopped by an error.')
    expect(await order.locator('.fault').innerText()).toMatch(/Line 2.*Nothing is called cupz. Did you mean cups\?/s)
    expect(await order.locator('.faulty-word').innerText()).toBe('cupz')
    expect(await last.locator('.outputs').innerText()).toMatch(/Your run did not produce this.*the end/s)
    expect(await page.locator('td .stale').innerText()).toBe('1.00')

    await runEdited(order, 'const cups = null')
    expect(await order.locator('.fault').innerText()).toMatch(/before the dot.*code that the lesson does not show/s)

    await edit(last, 'console.log(1,\n  ;')
    await runEdited(order, pouring(5))
    expect(await valueText(page, 'litres')).toBe('1.25')
    expect(await last.locator('.fault').innerText()).toMatch(/Line 1.*is never closed/s)
    expect(await button(order, 'Go to the cell that failed').count()).toBe(1)

    await runEdited(last, "Promise.reject(new Error('nobody waits'))\nundefined")
    expect(await last.locator('.fault').innerText()).toContain('nobody waits')
  })

  test('an endless loop shows its output, can be stopped, stops by itself and loses no edit', async () => {
    const page = await open('tea')
    const order = page.locator('#order')
    await edit(order, "console.log('going in')\nwhile (true) {}")
    await button(order, 'Run').click()
    await soon(() => order.locator('.output').innerText()).toBe('going in')
    expect(await statusOf(order)).toBe('Running…')
    expect(await press(order, 'Stop')).toBe('Stopped.')
    await soon(() => page.workers().length).toBe(1)

    await page.reload()
    expect(await order.locator('.code').innerText()).toContain('while (true) {}')
    expect(await order.locator('.output').innerText()).toBe('cups: 4')
    await press(order, 'Run')
    expect(await order.locator('.fault').innerText()).toMatch(/^Stopped after 2 seconds.*Line 2.*this loop/s)
  })

  test('a flood is cut short, and each run starts afresh', async () => {
    const page = await open('tea')
    const last = page.locator('#last')
    await runEdited(last, "while (true) try { console.log('x'.repeat(20)) } catch {}")
    expect(await last.innerText()).toMatch(/printed too much.*The rest is too long to show/s)
    expect((await last.locator('.output').innerText()).split('\n')).toHaveLength(2000)

    await runEdited(last, 'globalThis.runs = (globalThis.runs ?? 0) + 1\nconsole.log(runs)')
    await press(last, 'Run')
    expect(await last.locator('.output').innerText()).toBe('1')
  })

  test('variables unfold as bounded tables, and looking changes nothing', async () => {
    const page = await open('tea')
    const pot = page.locator('#pot')
    await edit(page.locator('#last'), 'console.log(reads, numbers.next().value)')
    await runEdited(
      pot,
      `const rows = [{ name: 'Asha', mark: 12 }, { name: 'Bo', mark: 9 }]
      const counts = new Map([['free', 3]]), long = Array(1e6).fill(7), loop: any = {}
      loop.self = loop
      let reads = 0
      const lazy = { get value() { return ++reads } }, numbers = [5, 6].values()`,
    )
    async function unfold(name) {
      const row = pot.locator('.variables > div > table > tr', {
        has: page.getByRole('rowheader', { name, exact: true }),
      })
      await row.locator('summary').first().click()
      await row.locator('table').waitFor()
      return (await row.locator('.entries').innerText()).trim().replace(/\s+/g, ' ')
    }
    expect(await unfold('rows')).toBe('name mark 0 "Asha" 12 1 "Bo" 9')
    expect(await unfold('counts')).toBe('"free" 3')
    expect(await unfold('long')).toMatch(/49 7 … and 999950 more$/)
    expect(await unfold('loop')).toBe('self [Circular]')
    expect(await page.locator('#last .output').innerText()).toBe('0 5')
  })

  test('figures follow an edit wherever they stand', async () => {
    const page = await open('charts', { over: 'http' })
    const drawings = () => page.locator('figure > svg').evaluateAll((all) => all.map((svg) => svg.innerHTML))
    const published = await drawings()
    await runEdited(page.locator('#data'), "const top = record('top', 30)")
    expect(await page.locator('figure.changed').count()).toBe(2)
    expect(await page.locator('#fig-line svg').textContent()).toContain('30')
    expect(await page.locator('#fig-line figcaption').innerText()).toBe('Figure 1. Up to 30')
    expect(await page.getByRole('img', { name: 'A bar of 30' }).count()).toBe(1)
    expect(await page.locator('.downloads:visible').count()).toBe(0)
    await button(page, 'Published').click()
    expect(await drawings()).toEqual(published)
  })

  test('what a reader prints or records stays text, and figures pass the guard', async () => {
    const page = await open('tea')
    const order = page.locator('#order')
    const markup = '<img src=x>'
    await runEdited(
      order,
      `const cups = 4, text = '${markup}'
      record('cups', text); console.log(text); table([{ [text]: text }], { caption: text }); claim(text, false)
      figure('dot', '<svg viewBox="0 0 9 9"><circle r="4"/></svg>', { caption: text })`,
    )
    expect(await valueText(page, 'cups')).toBe(markup)
    expect(await order.locator('figure circle').count()).toBe(1)
    expect(await page.locator('img').count()).toBe(0)

    const drawing = `figure('dot', '<svg viewBox="0 0 9 9"><circle r="4"/></svg>')`
    await runEdited(order, drawing.replace('r="4"', 'onclick="1"'))
    expect(await order.locator('.fault').innerText()).toContain('may not have the event attribute onclick')

    // This gets past the worker's guard, so that only the page's can refuse it.
    const tamper = `const { push } = Array.prototype
      Array.prototype.push = function (...items) {
        if (items[0]?.kind === 'figure') items[0].svg = '<svg viewBox="0 0 9 9"><circle onclick="1"/></svg>'
        return push.apply(this, items)
      }`
    await runEdited(order, `const cups = 4\n${tamper}\n${drawing}`)
    expect(await order.locator('.output.error').innerText()).toContain('may not have the event attribute onclick')
    expect(await page.locator('[onclick]').count()).toBe(0)
  })

  test('the interface follows the chosen language', async () => {
    const page = await open('tea')
    const order = page.locator('#order')
    await page.locator('button[value=hi]').click()
    expect(await press(order, 'चलाएँ')).toBe('चल गया। नतीजे प्रकाशित नतीजों जैसे ही हैं।')
    await page.locator('button[value=en]').click()
    expect(await statusOf(order)).toBe('Ran. The results are as published.')
  })

  test('a failed download says so, and the next press tries again', async () => {
    const page = await open('tea', { over: 'http' })
    const order = page.locator('#order')
    await page.route('**/engine.js*', (route) => route.abort())
    expect(await press(order, 'Run')).toMatch(/^Loading failed/)
    await page.unrouteAll()
    expect(await press(order, 'Run')).toMatch(/^Ran/)
  })

  test.each([
    ['light', {}],
    ['dark', { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true }],
  ])('axe finds nothing in %s with the editor open, and Tab leaves it', async (colorScheme, screen) => {
    const page = await open('tea', { colorScheme, reducedMotion: 'reduce', ...screen })
    await edit(page.locator('#last'), 'const list = [[1], [2]]\nlist[5][0]')
    await runEdited(page.locator('#order'), pouring(8))
    expect(await violations(page)).toEqual([])
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
    await press(page.locator('#order'), 'Edit')
    await page.keyboard.press('Tab')
    expect(await page.locator(':focus').innerText()).toBe('Run')
  })
})
