// Adds the reader's progress to a course's practice page.
import { all, button, make } from './dom.ts'
import { start } from './start.ts'
import { said, say } from './words.ts'
import { clearWork, workOn } from './work.ts'

start(() => {
  const rows = all('[data-practice]')
  let solved = 0
  for (const row of rows) {
    const lesson = row.closest('section')?.querySelector<HTMLElement>('[data-lesson]')?.dataset.lesson ?? ''
    const item = workOn(lesson).get(row.dataset.practice as string)
    if (item.solved) solved++
    const badge = item.solved
      ? make('span', 'badge good', say('workSolved'))
      : make('span', 'badge', say('progressStarted'))
    if (item.solved || item.started) row.prepend(badge)
  }
  const meter = Object.assign(make('progress', ''), { max: rows.length, value: solved })
  const count = make('label', '', meter, say('progressCount', { n: solved, total: rows.length }))
  const clear = button('', say('workClear'), () => confirm(said('progressClearAsk')) && clearWork())
  document.querySelector('.listing')?.before(make('div', 'actions progress', count, clear))
  // Coming back from a lesson, the browser may show the page as it was left.
  addEventListener('pageshow', (event) => event.persisted && location.reload())
})
