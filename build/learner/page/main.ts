// Loaded by pages on which a learner acts. It stays small: all that runs code is fetched on the first click.
import '../../theme/client/page.ts'
import type { ScriptWords } from '../../strings/script-words.ts'
import type { Manifest } from '../program.ts'
import { addCellButtons } from './cells.ts'
import { all, pageData } from './dom.ts'
import { addFooter, warnOfForgetting } from './footer.ts'
import { keepExercise, keepPrediction, keepQuiz } from './practice.ts'
import { useWords } from './words.ts'
import { workOn } from './work.ts'

addEventListener('DOMContentLoaded', () => {
  useWords(pageData<ScriptWords>('sw:words') ?? [])

  const lesson = document.body.dataset.page as string
  const work = workOn(lesson, warnOfForgetting)
  const manifest = pageData<Manifest>('sw:cells')
  for (const quiz of all('.quiz[id]')) keepQuiz(quiz, work)
  for (const prediction of all('.predict[id]')) keepPrediction(prediction, work)
  for (const exercise of all('[data-exercise]')) keepExercise(exercise, work)
  addFooter(lesson, work, manifest && addCellButtons(manifest, work))
})
