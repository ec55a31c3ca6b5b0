// Measures a slider in Chromium, with real key and pointer events: speed, weight and memory.
// Usage, after `npm run compile`: node test/bench/inputs.mjs [steps] [first] [blocking] [weight] [memory]
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import { gzipSync } from 'node:zlib'
import { lookup } from 'mrmime'
import { launchBrowser } from '../support/chromium.mjs'
import { folderWith, median } from './support.mjs'

const lessonWith = (extra) => `---
interactive: true
---

# Growth

The slope is {{slope}}, and twice that is {{twice}}.

::input[slope]

\`\`\`ts
//| echo: false
const slope = input('slope', 0, { min: 0, max: 5000, step: 1, label: 'Slope' })
record('twice', 2 * slope)
const random = rng(1)
const points = Array.from({ length: 500 }, (_, x) => ({ x, y: ((slope % 200) * x) / 500 + random.gauss(0, 50) }))
figure('points', { marks: [Plot.dot(points, { x: 'x', y: 'y' })] }, { alt: 'Points' })
${extra}
\`\`\`
`

const project = folderWith({
  'lessons/light.md': lessonWith(''),
  'lessons/impure.md': lessonWith('globalThis.left = slope'),
  'lessons/slow.md': lessonWith('for (const end = Date.now() + (slope && 400); Date.now() < end; );'),
})
project.showwork('build')
const fetched = new Map()
const server = http.createServer((request, response) => {
  const file = project.at(`site${new URL(request.url, 'http://localhost').pathname}`)
  fs.readFile(file, (error, bytes) => {
    if (!error) fetched.set(file, bytes)
    response.writeHead(error ? 404 : 200, { 'content-type': lookup(file) ?? 'text/plain' }).end(bytes)
  })
})
await once(server.listen(0, '127.0.0.1'), 'listening')
const browser = await launchBrowser()

/** In the page. `stepped` gives the milliseconds from the last key until prose and figure have changed and are painted. */
function watchSteps() {
  const prose = () => document.querySelector('[data-key=twice]').textContent
  const figure = () => document.querySelector('figure svg circle')?.getAttribute('cy')
  const follow = ({ timeStamp }) => {
    const [proseBefore, figureBefore] = [prose(), figure()]
    window.stepped = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (prose() === proseBefore || figure() === figureBefore) return
        observer.disconnect()
        // A change that is made in a frame's callback is painted before the next task.
        const { port1, port2 } = new MessageChannel()
        port1.onmessage = () => {
          resolve(performance.now() - timeStamp)
          // An open port is never collected, and would pass for a leak of the page's.
          port1.close()
        }
        if (window.isInFrame) port2.postMessage(null)
        else requestAnimationFrame(() => port2.postMessage(null))
      })
      observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true })
    })
  }
  addEventListener('keydown', follow, true)
  const native = requestAnimationFrame
  window.requestAnimationFrame = (callback) =>
    native((time) => {
      window.isInFrame = true
      setTimeout(() => Object.assign(window, { isInFrame: false }))
      callback(time)
    })
}

async function open(name) {
  const page = await browser.newPage()
  await page.addInitScript(watchSteps)
  await page.goto(`http://127.0.0.1:${server.address().port}/${name}.html`)
  return { page, slider: page.locator('input[type=range]') }
}

async function step(page) {
  await page.keyboard.press('ArrowRight')
  return page.evaluate(() => window.stepped)
}

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b)
  const [middle, high] = [median(times), sorted[Math.floor(times.length * 0.95)]].map((time) => time.toFixed(1))
  console.log(`${name}: median ${middle} ms, 95th percentile ${high} ms, of ${times.length}`)
}

function pageTasks(events) {
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`
  const threads = events
    .filter(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain')
    .map(threadOf)
  return events.filter((event) => event.name === 'RunTask' && threads.includes(threadOf(event)))
}

/** Megabytes in use after a collection, in the page and in its workers. */
async function heaps() {
  const session = await browser.newBrowserCDPSession()
  const used = { page: 0, worker: 0 }
  let asked = 0
  for (const { type, targetId } of (await session.send('Target.getTargets')).targetInfos) {
    if (!(type in used)) continue
    const { sessionId } = await session.send('Target.attachToTarget', { targetId })
    const ask = (method) =>
      new Promise((resolve) => {
        const id = ++asked
        session.on('Target.receivedMessageFromTarget', ({ message }) => {
          const answer = JSON.parse(message)
          if (answer.id === id) resolve(answer.result)
        })
        session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) })
      })
    await ask('HeapProfiler.collectGarbage')
    used[type] += (await ask('Runtime.getHeapUsage')).usedSize / 1e6
  }
  await session.detach()
  return `page ${used.page.toFixed(2)} MB, worker ${used.worker.toFixed(2)} MB`
}

const measures = {
  async steps() {
    for (const [name, count, title] of [
      ['light', 150, 'A step (must 50 ms, aim 17)'],
      ['impure', 20, 'A step of a lesson that changes a global'],
    ]) {
      const { page, slider } = await open(name)
      await slider.focus()
      await step(page)
      const times = []
      while (times.length < count) times.push(await step(page))
      report(title, times)
      await page.close()
    }
  },
  async first() {
    for (const pause of [0, 500]) {
      const times = []
      while (times.length < 7) {
        const { page, slider } = await open('light')
        await slider.focus()
        await page.waitForTimeout(pause)
        times.push(await step(page))
        await page.close()
      }
      report(`The first step, ${pause} ms after the focus (must 500 ms, aim 200)`, times)
    }
  },
  async blocking() {
    const { page, slider } = await open('slow')
    await page.evaluate(() => {
      let last = performance.now()
      window.longest = 0
      setInterval(() => {
        window.longest = Math.max(window.longest, performance.now() - last)
        last = performance.now()
      })
    })
    await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] })
    const { x, y, width, height } = await slider.boundingBox()
    await page.mouse.move(x + 8, y + height / 2)
    await page.mouse.down()
    await page.mouse.move(x + width, y + height / 2, { steps: 200 })
    await page.mouse.up()
    await page.getByText('twice that is 10000').waitFor()
    const longest = Math.round(await page.evaluate(() => window.longest))
    console.log(`The page's longest pause while a slow lesson is dragged (must be under 50 ms): ${longest} ms`)
    // A pause includes the time in which the worker, or another process, had the core.
    const tasks = pageTasks(JSON.parse(await browser.stopTracing()).traceEvents)
    const [wall, own] = ['dur', 'tdur'].map((key) =>
      Math.round(Math.max(...tasks.map((task) => task[key] ?? 0)) / 1000),
    )
    console.log(`Its longest task: ${wall} ms by the clock, ${own} ms of processor time`)
    await page.close()
  },
  async weight() {
    const weigh = () =>
      ([...fetched.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0) / 1000).toFixed(1)
    fetched.clear()
    const { page, slider } = await open('light')
    await page.waitForLoadState('networkidle')
    console.log(`Gzipped, before a control is touched, with the figure (must 22 kB without): ${weigh()} kB`)
    await slider.focus()
    await step(page)
    console.log(`Gzipped, in all, to draw the first figure (must 300 kB, aim 200): ${weigh()} kB`)
    await page.close()
  },
  async memory() {
    const { page, slider } = await open('light')
    await slider.focus()
    for (let count = 1; count <= 2000; count++) {
      await step(page)
      if (count === 100 || count % 500 === 0) console.log(`After ${count} steps: ${await heaps()}`)
    }
    await page.close()
  },
}

const wanted = process.argv.slice(2)
for (const [name, measure] of Object.entries(measures))
  if (wanted.length === 0 || wanted.includes(name)) await measure()
await browser.close()
server.close()
