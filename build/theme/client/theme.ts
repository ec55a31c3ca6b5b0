import { readChoice, writeChoice } from './choices.ts'

const { dataset } = document.documentElement
export const systemDark = matchMedia('(prefers-color-scheme: dark)')

function isDark(): boolean {
  return dataset.theme ? dataset.theme === 'dark' : systemDark.matches
}

export function showTheme(theme = readChoice('theme')): void {
  if (theme) dataset.theme = theme
  document.querySelector('[data-action=theme]')?.setAttribute('aria-pressed', String(isDark()))
}

export function switchTheme(): void {
  const theme = isDark() ? 'light' : 'dark'
  writeChoice('theme', theme)
  showTheme(theme)
}
