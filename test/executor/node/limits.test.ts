import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { cell, frontMatter, lesson } from '../../support/markdown.ts'
import { Project } from '../../support/project.ts'

const cases = {
  loop: ['for (;;) {}', '11:1: error: This cell ran past its time limit of 2 s.'],
  microtasks: ['for (;;) await 0', '11:1: error: This cell ran past its time limit of 2 s.'],
  waiting: ['await new Promise(() => {})', '10:1: error: This cell awaits a promise that can never settle.'],
  exit: ['try { process.exit(0) } catch {}', '11:15: error: This cell called `process.exit`'],
  rejection: [
    "void Promise.reject(new Error('late'))",
    '11:21: error: A promise failed with nothing awaiting it. Error: late',
  ],
  callback: [
    "await new Promise(() => setTimeout(() => { throw new Error('x') }))",
    '11:50: error: A callback threw. Error: x',
  ],
  heap: [
    'const all = []; for (;;) all.push(new Array(1e6).fill(0.5))',
    '10:1: error: This cell took the lesson past its memory limit of 128 MB.',
  ],
  buffers: [
    'void new Uint8Array(2e8).fill(1)',
    '10:1: error: This cell took the lesson past its memory limit of 128 MB.',
  ],
  untouched: [
    'const all = new Uint8Array(2e8)',
    '10:1: error: This cell took the lesson past its memory limit of 128 MB.',
  ],
  flood: [
    "for (;;) try { console.log('x'.repeat(999)) } catch {}",
    '11:24: error: This cell has more than 1 MB of output.',
  ],
  killed: [
    "process.kill(process.pid, 'SIGKILL')",
    "10:1: error: The lesson's process ended during this cell (SIGKILL).",
  ],
  recursion: ['function f() { f() }; f()', 'error: RangeError: Maximum call stack size exceeded'],
}

test("each limit names its cell, and the other lessons' results are kept", () => {
  const source = (code) => lesson(frontMatter('timeout: 2', 'memory: 128'), cell('1'), cell(code))
  const files = Object.entries(cases).map(([name, [code]]) => [`lessons/${name}.md`, source(code)])
  const project = new Project({ ...Object.fromEntries(files), 'lessons/sound.md': source('2') })
  const lines = project.fails().match(/.*: error: .*/g)
  for (const [name, [, expected]] of Object.entries(cases)) {
    expect(lines.find((line) => line.startsWith(`lessons/${name}.md`))).toContain(expected)
    project.remove(`lessons/${name}.md`)
  }
  expect(JSON.parse(project.succeeds(['build', '--json']).stdout)).toMatchObject({
    ran: [],
    reused: ['lessons/sound.md'],
  })
})

test('garbage does not count against the memory limit', () => {
  const code =
    "let n = 0; for (let i = 0; i < 100; i++) n += new Array(1e6).fill(0.5).length + new Float64Array(1e6).fill(1).length; record('n', n)"
  expect(new Project(lesson(frontMatter('memory: 256'), cell(code))).build().values()).toEqual({ n: '200000000' })
})

test('a lesson past 5 MB is refused unread', () => {
  expect(new Project('x'.repeat(5_100_000)).fails()).toContain(
    'lessons/a.md: error: This lesson is 5.1 MB, and the limit is 5 MB.',
  )
})

function isRunning(pid) {
  try {
    process.kill(pid, 0)
    // Where nothing reaps orphans, the dead stay listed.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

test.each(['SIGINT', 'SIGKILL'])('%s leaves no process behind', async (signal) => {
  const project = new Project(
    lesson(
      cell(
        "import { spawn } from 'node:child_process'; import fs from 'node:fs'",
        "fs.writeFileSync('_pids', [process.pid, spawn(process.execPath, ['-e', 'setTimeout(() => {}, 50_000)']).pid].join())",
        'for (;;) {}',
      ),
    ),
  )
  const command = project.start(['build'])
  await expect
    .poll(() => project.has('lessons/_pids') && project.read('lessons/_pids'), { timeout: 20_000 })
    .toMatch(/,\d+$/)
  const pids = project.read('lessons/_pids').split(',').map(Number)
  expect(pids.map(isRunning)).toEqual([true, true])
  command.kill(signal)
  await once(command, 'exit')
  await expect.poll(() => pids.map(isRunning), { timeout: 10_000 }).toEqual([false, false])
})

test('a process that a lesson detaches ends with it too', async () => {
  const start = "spawn(process.execPath, ['-e', 'setTimeout(() => {}, 50_000)'], { detached: true, stdio: 'ignore' })"
  const code = cell("import { spawn } from 'node:child_process'", `record('pid', String(${start}.pid))`)
  const { pid } = new Project(lesson(code)).build().values()
  await expect.poll(() => isRunning(Number(pid)), { timeout: 10_000 }).toBe(false)
})
