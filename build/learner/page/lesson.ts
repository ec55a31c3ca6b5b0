import { all, button, pageData } from '../../theme/client/dom.ts'
import { unsaved } from '../../theme/client/storage.ts'
import type { Manifest } from '../program.ts'
import { type AddControls, addCellButtons } from './cells.ts'
import { addEarlierWork } from './earlier.ts'
import { addFooter, lessonId, lessonWork, note, warnIfUnsaved } from './footer.ts'
import { enhanceExercise, enhancePrediction, enhanceQuiz } from './practice.ts'
import { clearWork } from './stored.ts'
import { say } from './words.ts'

export function enhanceLesson(addControls?: AddControls): void {
  const work = lessonWork()
  for (const quiz of all('.quiz[id]')) enhanceQuiz(quiz, work)
  for (const prediction of all('.predict[id]')) enhancePrediction(prediction, work)
  for (const exercise of all('[data-exercise]')) enhanceExercise(exercise, work)

  const manifest = pageData<Manifest>('sw:cells')
  const download = manifest && addCellButtons(manifest, work, addControls)
  // The download's status replaces the warning in the status line, so the warning is put back.
  const notebook: HTMLElement = button('doDownload', say('workNotebook'), () =>
    download?.(notebook, note).then(warnIfUnsaved),
  )
  // biome-ignore lint/performance/useDomNodeTextContent: only the words shown in the reader's language are wanted.
  const clear: HTMLElement = button('', say('workClear'), () => confirm(`${clear.innerText}?`) && clearWork(lessonId()))
  addEarlierWork(lessonId(), work, addFooter(work, download && notebook, clear))

  addEventListener('beforeunload', (event) => {
    const hasTyped = /"(code|note)":/.test([...unsaved.values()].join())
    if (hasTyped) event.preventDefault()
  })
}
