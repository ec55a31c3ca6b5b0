// Every page loads this before its first paint. A page reads well without it.
import { fitWhenPrinted } from '../print/fit.ts'
import { showLanguage, showTheme, switchLanguage, switchTheme, systemDark } from './choices.ts'
import { markDoneLessons } from './done.ts'
import { arrive, followValue } from './lead.ts'
import { openSearch } from './open-search.ts'
import { copyCode, enhanceProse } from './prose.ts'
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
  arrive()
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
  followValue(target)
  // From `file://`, browsers open the file instead of saving it.
  if (location.protocol === 'file:') target.closest('a[download]')?.setAttribute('target', '_blank')
  // It submits its form only without script.
  target.closest('.open-contents')?.setAttribute('type', 'button')
  if (target.closest('.page-contents a')) target.closest<HTMLElement>('[popover]')?.togglePopover?.(false)
})

addEventListener('keydown', (event) => {
  const typing = (event.target as Element).closest('input, textarea, select, [contenteditable], dialog')
  // On a layout without Latin letters, it is the key that has K on an English one.
  const isK = /^[ -~]$/.test(event.key) ? /k/i.test(event.key) : event.code === 'KeyK'
  if (typing || !isK || event.shiftKey || event.altKey || !(event.ctrlKey || event.metaKey)) return
  event.preventDefault()
  openSearch()
})
