// Shows which results are not current, and which cell is running. `preview.css` has their looks.
import { all } from '../../theme/client/dom.ts'
import { ids, type PageState, type Renewed } from '../page-state.ts'

let timer: ReturnType<typeof setInterval> | undefined

export function clearMarks(): void {
  clearInterval(timer)
  for (const result of all('[data-outdated]')) result.removeAttribute('title')
  for (const name of ['data-outdated', 'data-running']) for (const each of all(`[${name}]`)) each.removeAttribute(name)
  for (const button of all<HTMLButtonElement>('.actions > :disabled')) button.disabled = false
}

export function showMarks({ renewed, running }: PageState): void {
  if (renewed) markOutdated(renewed)
  const clock = document.querySelector<HTMLElement>(`#${ids.activity} [role=timer]`)
  if (!clock) return
  const start = performance.now() - Number(clock.dataset.elapsed)
  const cell = document.querySelector(`[data-cell="${running}"]`)
  const text = clock.firstChild as Text
  function tick(): void {
    const time = `${Math.floor((performance.now() - start) / 1000)} s`
    text.data = time
    cell?.setAttribute('data-running', time)
  }
  tick()
  timer = setInterval(tick, 250)
}

function markOutdated({ cells, keys, figures }: Renewed): void {
  const positionOf = (outputs: Element): number => Number(outputs.closest('[data-cell]')?.getAttribute('data-cell'))
  const outdated = [
    ...all('[data-cell]:not([data-role]) .outputs').filter((outputs) => !cells.includes(positionOf(outputs))),
    ...all('[data-figure]:not(.outputs *)').filter(({ dataset }) => !figures.includes(dataset.figure as string)),
    ...all('[data-key]').filter(({ dataset }) => !keys.includes(dataset.key as string)),
  ]
  for (const result of outdated) {
    result.setAttribute('data-outdated', '')
    result.setAttribute('title', 'Not current: the cells have not given this again yet')
  }
  // What a reader's Run needs is made only from a run that has ended well.
  for (const button of all<HTMLButtonElement>('[data-cell] .actions > button, .doDownload')) button.disabled = true
}
