import { pathToFileURL } from 'node:url'
import axe from 'axe-core'
import { Key, Origin } from 'selenium-webdriver'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { describeInEngines } from '../support/engines.ts'
import { Project } from '../support/project.ts'
import { serve } from '../theme/school.ts'
import { controlLessons } from './control-lessons.ts'
import { soon } from './support.ts'

const project = new Project(controlLessons)
const fileOf = (id) => `${pathToFileURL(project.path(`site/${id}.html`))}`
let strictHost = null
beforeAll(async () => {
  strictHost = await serve(project.build().path('site'), '/', { 'content-security-policy': "default-src 'self'" })
})
afterAll(() => strictHost?.close())

describeInEngines('controls, from file://', (tab) => {
  const shows = (key, text) => soon(() => tab.text(`p > [data-key=${key}]`)).toBe(text)
  const fields = () =>
    tab.evaluate(() =>
      [...document.querySelectorAll('.controls :is(input, select)')].map((each) => each.checked || each.value),
    )

  test('a number is dragged in its sentence, and moved with keys', async () => {
    await tab.open(fileOf('interest'))
    const origin = await tab.find('p > .handle')
    await tab.driver
      .actions()
      .move({ origin })
      .press()
      .move({ origin: Origin.POINTER, x: 74, y: 9 })
      .release()
      .perform()
    await shows('years', '6.1')
    await tab.driver.actions().sendKeys(Key.ARROW_LEFT).perform()
    await shows('years', '6.6')
    expect(await fields()).toEqual(['0.11', '11%', '1000', '1,000'])
    await soon(() => tab.driver.getCurrentUrl()).toBe(`${fileOf('interest')}?rate=0.11`)
  })

  test('each kind works, and agrees with the results after a reload and after Back', async () => {
    await tab.open(fileOf('dice'))
    await tab.type('#input-n [type=range]', Key.ARROW_RIGHT)
    await tab.click('[value=loaded]')
    await tab.click('option[value="8"]')
    await tab.type('#input-name input', Key.END, '!')
    await tab.type('#input-kept .exact', Key.END, 'x', Key.ENTER)
    await shows('all', '4 1 loaded 8 false Asha!')
    await tab.reload()
    await shows('all', '4 1 loaded 8 false Asha!')
    expect(await fields()).toEqual(['4', '4', '1', '1', 'fair', true, '8', 'on', 'Asha!'])
    await tab.click('[role=switch]')
    await shows('all', '4 1 loaded 8 true 5')
    await tab.evaluate(axe.source)
    expect(
      await tab.evaluate(() => window.axe.run('.controls', { preload: false }).then((found) => found.violations)),
    ).toEqual([])
    await tab.click('.controls .defaults')
    await tab.open(fileOf('plain'))
    await tab.driver.navigate().back()
    await shows('all', '3 1 fair 6 false Asha')
    expect(await fields()).toEqual(['3', '3', '1', '1', true, 'loaded', '6', 'on', 'Asha'])
  })

  test('a policy that forbids running is told', async () => {
    await tab.open(`${strictHost.url}dice.html`)
    await tab.type('#input-n [type=range]', Key.ARROW_RIGHT)
    await soon(() => tab.text('main')).toContain('Content-Security-Policy')
  })
})
