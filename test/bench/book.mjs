// `showwork build` on a numbered course with references and citations, in turn with the same lessons without them.
import { lesson } from '../support/markdown.mjs'
import { courseOf, edits, everydayLesson } from './lessons.mjs'
import { folderWith, median, shown } from './support.mjs'

const count = 200
const entry = (at) => `@article{s${at}, author = {M{\\"u}ller, A.}, title = {Study ${at}}, year = ${1900 + (at % 120)}}`

function chapter(index) {
  const next = (index + 1) % count
  return lesson(
    everydayLesson(index).replace('title:', `order: ${index}\ntitle:`),
    `:::theorem[Cooling]{#thm-c${index}}\nThe gap shrinks, by @eq-c${index} and @thm-c${next} [@s${index}].\n:::`,
    `$$\ng_{n+1} = r g_n\n$$ {#eq-c${index}}`,
  )
}

const folders = {
  plain: folderWith(courseOf(count)),
  book: folderWith({
    ...courseOf(count, chapter),
    'lessons/index.md': '---\nnumbered: true\n---\n\n# Cooling\n',
    'refs.bib': Array.from({ length: 2000 }, (_, at) => entry(at)).join('\n'),
    'showwork.config.ts': "export default { bibliography: 'refs.bib' }",
  }),
}
const cases = {
  cold: (folder) => folder.remove('site', 'snapshots', '.showwork'),
  unchanged: () => {},
  prose: edits.prose,
  // The first chapter goes to the end and back, so every number changes.
  reordered: (folder, run) =>
    folder.write('lessons/l0.md', folder.read('lessons/l0.md').replace(/order: \d+/, `order: ${(run % 2) * count}`)),
}

for (const [name, prepare] of Object.entries(cases)) {
  const times = { plain: [], book: [] }
  for (let run = 1; run <= 5; run++) {
    for (const [kind, folder] of Object.entries(folders)) {
      prepare(folder, run)
      times[kind].push(folder.showwork('build'))
    }
  }
  console.log(name, { book: shown(median(times.book)), plain: name !== 'reordered' && shown(median(times.plain)) })
}
