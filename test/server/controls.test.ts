import { expect, test } from 'vitest'
import { interactive, soon, valueText } from '../learner/support.ts'
import { describeInBrowser } from '../support/browser.ts'
import { openInDev } from '../support/dev.ts'
import { cell } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

const dice = interactive(
  'With {{n}} dice the most is {{most}}.',
  cell("record('most', 6 * input('n', 3, { min: 1, max: 10, step: 1, label: 'Dice' }))"),
)

describeInBrowser('controls in an updated page', (openPage) => {
  test('keep their settings and focus, and run the new code once a step', async () => {
    const project = new Project(dice)
    const { page, reloads } = await openInDev(openPage, project)
    const shows = (text) => soon(() => valueText(page, 'most')).toBe(text)
    await shows('18')
    await page.locator('.handle').press('ArrowRight')
    await shows('24')

    project.write('lessons/a.md', dice.replace('6 *', '8 *').replace('With', 'Using'))
    await shows('32')
    await page.keyboard.press('ArrowRight')
    await shows('40')

    // A step that is under way as the page changes must leave the new page alone.
    await page.locator('[type=range]').press('ArrowRight')
    project.write('lessons/a.md', dice.replace('6 *', '10 *'))
    await shows('60')
    await page.keyboard.press('ArrowRight')
    await shows('70')

    project.write('lessons/a.md', dice.replace('max: 10', 'max: 5'))
    await shows('18')
    expect(await page.getByRole('spinbutton', { name: 'Dice' }).inputValue()).toBe('3')
    expect([await page.locator('.control-note').count(), reloads()]).toEqual([0, 0])
  })
})
