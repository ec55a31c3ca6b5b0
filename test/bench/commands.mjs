// `check`, `diff`, `export` and `import`, at two sizes a factor of ten apart.
import { cell, lesson } from '../support/markdown.mjs'
import { courseOf, everydayLesson } from './lessons.mjs'
import { folderWith, medianOf, shown } from './support.mjs'

const report = (name, measure) => console.log(`${name}: ${shown(medianOf(3, measure))}`)

for (const count of [20, 200]) {
  const folder = folderWith(courseOf(count))
  folder.showwork('build')
  folder.time('git', 'init')
  folder.time('git', 'add', 'lessons', 'snapshots')
  folder.time('git', '-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', 'commit', '-m', 'Results')
  report(`check, ${count} lessons`, () => folder.showwork('check'))
  report(`diff, ${count} lessons, none changed`, () => folder.showwork('diff'))
  for (const [file, text] of Object.entries(courseOf(count, (index) => everydayLesson(index + 7))))
    folder.write(file, text)
  folder.showwork('build')
  for (const format of ['markdown', 'html']) {
    report(`diff --format ${format}, ${count} lessons, all changed`, () => folder.showwork('diff', '--format', format))
  }
}

for (const count of [50, 500]) {
  const steps = Array.from({ length: count }, (_, n) => `Step {{v${n}}}.\n\n${cell(`record('v${n}', ${n})`)}`)
  const folder = folderWith({ 'lessons/a.md': lesson(...steps) })
  folder.showwork('build')
  report(`export --to script, ${count} cells`, (run) =>
    folder.showwork('export', 'lessons/a.md', '--to', 'script', '--out', `a${run}.mjs`),
  )
  report(`export --to ipynb, ${count} cells`, (run) =>
    folder.showwork('export', 'lessons/a.md', '--to', 'ipynb', '--out', `b${run}.ipynb`),
  )
  report(`import, ${count} cells`, (run) => folder.showwork('import', `b${run}.ipynb`))
}
