// What an author waits for in `dev`: from a save until the page that is open in Chromium has it. Words choose cases.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { launchBrowser } from '../support/chromium.mjs'
import { cell } from '../support/markdown.mjs'
import { courseOf, everydayLesson } from './lessons.mjs'
import { familyMegabytes } from './memory.mjs'
import { command, folderWith, median, shown } from './support.mjs'

const saves = 15
/** Long enough for the last save's type check to end, as it does between an author's saves. */
const pauseMilliseconds = 1200

const slowCell = cell(
  '//| cache: true',
  'const draws = new Float64Array(100_000)',
  'for (const end = Date.now() + 5000; Date.now() < end; ) draws.fill(poured)',
)
const withSlowCell = everydayLesson(0).replace('## The curve', `${slowCell}\n\n## The curve`)

const cases = {
  'one lesson': courseOf(1),
  'below a cached cell of 5 s': { 'lessons/l0.md': withSlowCell },
  'an interactive lesson': { 'lessons/l0.md': everydayLesson(0).replace('---\n', '---\ninteractive: true\n') },
  'a lesson that changes a global, as TensorFlow.js does': {
    'lessons/l0.md': everydayLesson(0).replace('const room', 'Object.assign(globalThis, { library: {} })\nconst room'),
  },
  'among 200 lessons': courseOf(200),
}

/** Each gives the text with a mark in it, and where in the page that mark is to appear. */
const edits = {
  prose: [(text, mark) => text.replace(/WORDS\w+/, `WORDS${mark}`), 'article > p'],
  chart: [
    (text, mark) => text.replace(/(y: 'drop' \}\)\])[^}]*(?:\} )?/, `$1, y: { label: '${mark}' } `),
    '#fig-drops svg',
  ],
}

/** Runs in the page. Resolves to the time at which the frame with the mark had been laid out. */
function arrival([selector, mark]) {
  const hasMark = () => [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(mark))
  window.arrived = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!hasMark()) return
      observer.disconnect()
      document.body.getBoundingClientRect()
      resolve(Date.now())
    })
    observer.observe(document.body, { subtree: true, childList: true, characterData: true })
  })
}

async function timeSaves(folder, page, [edit, selector]) {
  const waits = []
  for (let save = 0; save < saves; save++) {
    const mark = `v${save}v`
    await page.evaluate(arrival, [selector, mark])
    await setTimeout(pauseMilliseconds)
    const savedAt = Date.now()
    folder.write('lessons/l0.md', edit(folder.read('lessons/l0.md'), mark))
    waits.push(((await page.evaluate('arrived')) - savedAt) / 1000)
  }
  return `${shown(median(waits))} (first ${shown(waits[0])}, slowest ${shown(Math.max(...waits))})`
}

async function megabytesOverSaves(folder, url, server) {
  const memory = []
  for (let save = 1; save <= 500; save++) {
    folder.write('lessons/l0.md', edits.chart[0](folder.read('lessons/l0.md'), `m${save}m`))
    while (!(await (await fetch(url)).text()).includes(`m${save}m</text>`)) await setTimeout(10)
    if (save % 100 === 0) memory.push(Math.round(familyMegabytes(server.pid)))
  }
  return memory.join(', ')
}

const words = process.argv.slice(2)
const browser = await launchBrowser()
for (const [name, files] of Object.entries(cases)) {
  if (words.length > 0 && !words.some((word) => name.includes(word))) continue
  const folder = folderWith(files)
  folder.showwork('build')
  const start = performance.now()
  const stdio = ['ignore', 'pipe', 'inherit']
  const server = spawn(process.execPath, [command, 'dev', '--port', '0'], { cwd: folder.root, stdio })
  try {
    const url = `${String(await once(server.stdout, 'data')).match(/http:\S+/)[0]}l0.html`
    await (await fetch(url)).text()
    server.stdout.resume()
    console.log(`${name}: the first page is served after ${shown((performance.now() - start) / 1000)}`)
    const page = await browser.newPage()
    await page.goto(url)
    for (const [kind, edit] of Object.entries(edits))
      console.log(`  a ${kind} save is in the page after ${await timeSaves(folder, page, edit)}`)
    await page.close()
    if (words.includes('memory'))
      console.log(`  MB in all processes after each 100 saves: ${await megabytesOverSaves(folder, url, server)}`)
  } finally {
    server.kill()
  }
}
await browser.close()
