// Loaded by pages on which a learner acts. It stays small: all that runs code is fetched on the first click.
import { unsaved } from '../../theme/client/storage.ts'
import type { Manifest } from '../program.ts'
import { addCellButtons } from './cells.ts'
import { all, button, pageData } from './dom.ts'
import { earlierWork } from './earlier.ts'
import { addFooter, lessonId, lessonWork, note } from './footer.ts'
import { keepExercise, keepPrediction, keepQuiz } from './practice.ts'
import { start } from './start.ts'
import { clearWork } from './stored.ts'
import { said, say } from './words.ts'

start(() => {
  const work = lessonWork()
  for (const quiz of all('.quiz[id]')) keepQuiz(quiz, work)
  for (const prediction of all('.predict[id]')) keepPrediction(prediction, work)
  for (const exercise of all('[data-exercise]')) keepExercise(exercise, work)

  const manifest = pageData<Manifest>('sw:cells')
  const download = manifest && addCellButtons(manifest, work)
  const notebook: HTMLElement = button('doDownload', say('workNotebook'), () => download?.(notebook, note))
  const clear = button('', say('workClear'), () => confirm(`${said('workClear')}?`) && clearWork(lessonId()))
  addFooter(work, download && notebook, clear).before(earlierWork(lessonId(), work) ?? '')

  addEventListener('beforeunload', (event) => {
    const hasTyped = [...unsaved.values()].some((text) => text.includes('"code":') || text.includes('"note":'))
    if (hasTyped) event.preventDefault()
  })
})
