import { once } from 'node:events'
import { expect, onTestFinished, test, vi } from 'vitest'
import { StatusLine } from '../../build/commands/status-line.ts'
import { patient } from '../support/dev.ts'
import { openGate } from '../support/gate.ts'
import { cell, lesson } from '../support/markdown.ts'
import { Project } from '../support/project.ts'

test.each(['build', 'check'])('`%s` names a slow cell in its log, and none that has ended', async (name) => {
  const gate = await openGate()
  const project = new Project({
    'lessons/a.md': cell('const quick = 1'),
    'lessons/b.md': lesson(cell('const n = 1'), cell('//| label: fit', gate.stop('slow')), cell('n')),
  })
  const command = project.start([name])
  const closed = once(command, 'close')
  let said = ''
  command.stderr.on('data', (chunk) => (said += chunk))
  await gate.during('slow', () =>
    expect.poll(() => said, patient).toMatch(/^lessons\/b\.md:5: running cell 2 of 3 \(fit\), [2-9] s$/m),
  )
  await closed
  expect(said).not.toContain('lessons/a.md:1: running')
  expect(said).not.toContain('\r')
})

test('in a terminal, one line names the oldest slow cell, and fits the width', () => {
  const written = []
  vi.stubEnv('CI', '')
  vi.stubGlobal('process', { ...process, stderr: { isTTY: true, columns: 72, write: (text) => written.push(text) } })
  onTestFinished(() => void vi.unstubAllGlobals().unstubAllEnvs())
  const running = (file, seconds) => {
    const cell = { run: 0, fence: { line: 3 }, options: {} }
    return { lesson: { file, cells: [cell] }, cell, at: performance.now() - seconds * 1000 }
  }
  const status = new StatusLine(() => {})
  status.show([running('b.md', 2), running('a.md', 7), running('c.md', 0)], '1 of 4')
  status.show([running(`${'long/'.repeat(20)}a.md`, 7)], '1 of 4')
  status.show([])
  const lines = written.map((text) => text.replaceAll('\x1b', '').replace(/\[\??\d*\w/g, ''))
  expect(lines[0]).toBe('\r1 of 4 · a.md:3: running cell 1 of 1, 7 s, and 1 more')
  expect(lines[1]).toMatch(/^\r….{38}a\.md:3: running cell 1 of 1, 7 s$/u)
  expect(lines[2]).toBe('\r')
})
