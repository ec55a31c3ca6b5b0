import { engineId } from '../package/dist.ts'
import { counted } from '../shared/counted.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'
import { escapeHtml } from '../shared/escape.ts'
import { formatDiagnostics } from '../shared/format-diagnostics.ts'
import type { Activity } from './activity.ts'
import { ids } from './page-state.ts'
import type { LessonVersion, SiteVersion } from './site-version.ts'

export const eventsPath = '/_showwork/events'
/** By path, the compiled files that only `dev` serves. */
export const previewFiles = new Map(['dev.js', 'dev.css'].map((name) => [`_showwork/${name}`, name]))

const engine = engineId()

/** A page as `dev` serves it, or what stands in for one that is missing. */
export function servedPage(path: string, siteVersion: SiteVersion, root: string): string {
  const isComing = siteVersion.isComing(path)
  const file = siteVersion.file(path) ?? (isComing ? undefined : siteVersion.file('404.html'))
  const message = isComing ? 'This page will appear as soon as it builds.' : 'There is no such page.'
  return Buffer.from(file?.content() ?? blankPage(message)) + additionsTo(path, siteVersion, root)
}

/** For a page that has never been built, or does not exist. */
function blankPage(message: string): string {
  const head =
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
  return `<!doctype html><html lang="en">${head}<title>Showwork</title><p style="font:1rem system-ui;margin:2em">${message}</p>`
}

/** What the server adds after a page: what is running, its diagnostics as the terminal shows them, and the script that updates it. */
function additionsTo(page: string, siteVersion: SiteVersion, root: string): string {
  const lesson = siteVersion.lesson(page)
  const events = escapeHtml(`${eventsPath}?${new URLSearchParams({ page })}`)
  const state = escapeHtml(JSON.stringify(siteVersion.stateOf(page)))
  return [
    `<link rel="stylesheet" href="/_showwork/dev.css?${engine}"><aside id="${ids.overlay}" lang="en">`,
    `<div id="${ids.activity}" aria-live="polite">${activityLine(lesson?.activity)}</div>`,
    `<div>${panel(siteVersion.diagnosticsOf(page), lesson, root)}</div></aside>`,
    `<script id="${ids.script}" src="/_showwork/dev.js?${engine}" data-events="${events}" data-state="${state}"></script>`,
  ].join('')
}

/** A timer is not announced as it changes. */
function activityLine(activity: Activity | undefined): string {
  if (!activity) return ''
  const elapsed = Math.round(performance.now() - (activity.since ?? 0))
  const timer = ` <span role="timer" data-elapsed="${elapsed}">${Math.floor(elapsed / 1000)} s</span>`
  return `<p role="status"><span>${escapeHtml(activity.text)}</span>${activity.since ? timer : ''}</p>`
}

function panel(diagnostics: Diagnostic[], lesson: LessonVersion | undefined, root: string): string {
  if (diagnostics.length === 0) return ''
  const isError = hasErrors(diagnostics)
  const hasTypeError = diagnostics.some(({ code }) => code === 'type-error')
  const title = isError ? 'This does not build' : `This builds with ${counted(diagnostics.length, 'warning')}`
  const note = isError ? noteOnError(lesson) : hasTypeError ? 'A type error fails <code>showwork check</code>.' : ''
  const text = escapeHtml(formatDiagnostics(diagnostics, root).trimEnd())
  return [
    `<details id="showwork-diagnostics" class="${isError ? 'error' : 'warning'}"${isError || hasTypeError ? ' open' : ''}>`,
    `<summary>${title}${note && ` <span>${note}</span>`}</summary><pre role="alert">${text}</pre></details>`,
  ].join('')
}

function noteOnError(lesson: LessonVersion | undefined): string {
  if (lesson?.activity) return 'That was the last run. A new one is under way.'
  return lesson?.renewed && lesson.hasFinished ? 'Faded results are from an earlier run.' : ''
}
