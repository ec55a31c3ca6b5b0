// `showwork build` on courses of growing size: cold, unchanged, and after each kind of edit.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { courseOf, edits } from './lessons.mjs'
import { familyMegabytes } from './memory.mjs'
import { command, folderWith, medianOf, shown } from './support.mjs'

async function peakMegabytes(folder) {
  const build = spawn(process.execPath, [command, 'build'], { cwd: folder.root, stdio: 'ignore' })
  let peak = 0
  const timer = setInterval(() => (peak = Math.max(peak, familyMegabytes(build.pid))), 100)
  await once(build, 'exit')
  clearInterval(timer)
  return Math.round(peak)
}

const bare = folderWith({})
console.log(`node -e 0: ${shown(medianOf(9, () => bare.time(process.execPath, '-e', '0')))}`)
for (const count of [1, 20, 200, 2000]) {
  const folder = folderWith(courseOf(count))
  const clear = () => folder.remove('site', 'snapshots', '.showwork')
  const after = (runs, prepare) =>
    shown(
      medianOf(runs, (run) => {
        prepare(folder, run + 1)
        return folder.showwork('build')
      }),
    )
  const memory = await peakMegabytes(folder)
  const cases = {
    cold: after(count > 200 ? 1 : 5, clear),
    unchanged: after(9, () => {}),
    prose: after(5, edits.prose),
    cell: after(5, edits.cell),
  }
  console.log(`${count} lessons:`, cases, `${memory} MB in all processes`)
}
