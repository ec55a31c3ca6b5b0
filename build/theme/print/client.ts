// The print edition's script. The edition reads and prints without it.
import { showLanguage, showTheme, switchLanguage, switchTheme, systemDark } from '../client/choices.ts'
import { onStorageChange } from '../client/storage.ts'
import { fitWhenPrinted } from './fit.ts'
import { addPageNumbers } from './page-numbers.ts'
import { addRunningTitles } from './running-titles.ts'
import { splitTablesWhenPrinted } from './wide-tables.ts'

const actions: Record<string, (button: HTMLButtonElement) => unknown> = {
  theme: switchTheme,
  language: switchLanguage,
  print: () => print(),
}

function showChoices(): void {
  showTheme()
  showLanguage()
}

document.documentElement.classList.add('scripted')
showChoices()
addEventListener('DOMContentLoaded', showChoices)
onStorageChange(showChoices)
systemDark.addEventListener('change', () => showTheme())

addEventListener('click', ({ target }) => {
  const button = (target as Element).closest<HTMLButtonElement>('button[data-action]')
  if (button) actions[button.dataset.action as string]?.(button)
})
addEventListener('beforeprint', addRunningTitles)
fitWhenPrinted()
splitTablesWhenPrinted()
// Those move what follows, so this comes after them.
matchMedia('print').addEventListener('change', addPageNumbers)
