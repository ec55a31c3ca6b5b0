// What `cache: true` saves below a slow cell, in builds and in a reader's browser, and what it costs.
import fs from 'node:fs'
import { pathToFileURL } from 'node:url'
import { launchBrowser } from '../support/chromium.mjs'
import { cell, frontMatter, lesson } from '../support/markdown.mjs'
import { folderWith, median, medianOf, shown } from './support.mjs'

const bootstrap = (option, resamples) =>
  lesson(
    frontMatter('interactive: true'),
    'The standard error is {{se}}.',
    cell('const random = rng(1)', 'const heights = Array.from({ length: 2000 }, () => random.gauss(170, 8))'),
    cell(
      option,
      `const means = new Float64Array(${resamples})`,
      'for (let draw = 0; draw < means.length; draw++) {',
      '  let sum = 0',
      '  for (let at = 0; at < heights.length; at++) sum += heights[Math.floor(random.random() * heights.length)]',
      '  means[draw] = sum / heights.length',
      '}',
      'const centre = means.reduce((sum, each) => sum + each) / means.length',
      "record('se', Math.sqrt(means.reduce((sum, each) => sum + (each - centre) ** 2, 0) / means.length), '.3f')",
    ),
    cell(
      "figure('means', { marks: [Plot.rectY(means.slice(0, 5000), Plot.binX({}, { thresholds: 20 }))] }, { alt: 'Means' })",
    ),
  )

function cold(folder) {
  folder.remove('site', 'snapshots', '.showwork')
  return folder.showwork('build')
}

function afterEdit(folder, run) {
  folder.write('lessons/a.md', folder.read('lessons/a.md').replace(/thresholds: \d+/, `thresholds: ${21 + run}`))
  return folder.showwork('build')
}

async function firstRun(browser, folder) {
  const page = await browser.newPage()
  await page.goto(pathToFileURL(folder.at('site/a.html')).href)
  const milliseconds = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const start = performance.now()
        const last = [...document.querySelectorAll('.cell')].at(-1)
        const hasRun = () => last.querySelector('.actions .status')?.textContent.startsWith('Ran')
        new MutationObserver(() => hasRun() && resolve(performance.now() - start)).observe(last, {
          childList: true,
          subtree: true,
        })
        last.querySelector('.doRun').click()
      }),
  )
  await page.close()
  return milliseconds / 1000
}

const resamples = Number(process.argv[2] ?? 250_000)
const [plain, cached] = ['', '//| cache: true'].map((option) =>
  folderWith({ 'lessons/a.md': bootstrap(option, resamples) }),
)
const pairs = Array.from({ length: 3 }, () => [cold(plain), cold(cached)])
const [without, withOption] = [0, 1].map((at) => median(pairs.map((pair) => pair[at])))
console.log(
  `Cold: ${shown(without)} without the option, ${shown(withOption)} with; ratio ${median(pairs.map(([a, b]) => b / a)).toFixed(2)}`,
)
console.log(`After an edit of the chart: ${shown(medianOf(7, (run) => afterEdit(cached, run)))}`)

const browser = await launchBrowser()
const runs = []
for (let visit = 0; visit < 7; visit++) runs.push(await firstRun(browser, cached))
console.log(
  `A reader's first Run: ${shown(median(runs))}, and ${shown(await firstRun(browser, plain))} without the option`,
)
await browser.close()

const large = (option, megabytes) =>
  folderWith({
    'lessons/a.md': lesson(
      cell(option, `const xs = new Float64Array(${megabytes * 125_000}).fill(1)`),
      cell('xs.length // thresholds: 20'),
    ),
  })
const [small, unstored, stored] = [large('//| cache: true', 1), large('', 100), large('//| cache: true', 100)]
const extra = (measure, folder, base) => shown(medianOf(7, (run) => measure(folder, run) - measure(base, run)))
const storing = extra(cold, stored, unstored)
cold(small)
const copying = medianOf(7, () => {
  const bytes = Buffer.alloc(100e6, 1)
  const start = performance.now()
  fs.writeFileSync(small.at('copy.bin'), bytes)
  fs.readFileSync(small.at('copy.bin'))
  small.remove('copy.bin')
  return (performance.now() - start) / 1000
})
console.log(
  `100 MB of numbers: ${storing} to store, ${extra(afterEdit, stored, small)} to restore; ${shown(copying)} to write and read a file`,
)
