// Every page loads this before its first paint. A page reads well without it.
import { fitWhenPrinted } from '../print/fit.ts'
import { showLanguage, showTheme, switchLanguage, switchTheme, systemDark } from './choices.ts'
import { markDoneLessons } from './done.ts'
import { openSearch } from './open-search.ts'
import { copyCode, enhanceProse, followFormulaValue } from './prose.ts'
import { onStorageChange } from './storage.ts'

const actions: Record<string, (button: HTMLButtonElement) => unknown> = {
  theme: switchTheme,
  language: switchLanguage,
  copy: copyCode,
  search: openSearch,
}

function showChoices(): void {
  showTheme()
  showLanguage()
  markDoneLessons()
}

function enhance(): void {
  showChoices()
  enhanceProse()
}

document.documentElement.classList.add('scripted')
showChoices()
if (document.readyState === 'loading') addEventListener('DOMContentLoaded', enhance)
else enhance()

onStorageChange(showChoices)
systemDark.addEventListener('change', () => showTheme())
fitWhenPrinted()

addEventListener('click', (event) => {
  const target = event.target as Element
  const button = target.closest<HTMLButtonElement>('button[data-action]')
  if (button) actions[button.dataset.action as string]?.(button)
  followFormulaValue(target)
  if (target.closest('.page-contents a')) target.closest<HTMLElement>('[popover]')?.togglePopover?.(false)
})

addEventListener('keydown', (event) => {
  const typing = (event.target as Element).closest('input, textarea, select, [contenteditable], dialog')
  if (typing || event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return
  event.preventDefault()
  openSearch()
})
