import { browserFile } from '../package/dist.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { escapeHtml } from '../shared/escape.ts'
import { formatDiagnostics } from '../shared/format-diagnostics.ts'
import type { SiteVersion } from './site-version.ts'

export const eventsPath = '/_showwork/events'

const style = `<style>
#showwork-diagnostics { position: fixed; z-index: 1000; inset: auto 0 0; margin: 0; padding: 0; max-height: 60vh; overflow: auto; border: 0; border-top: 3px solid #ff7b72; border-radius: 0; background: #22161a; color: #f4eced; font: 14px/1.5 ui-monospace, Menlo, Consolas, monospace; direction: ltr }
#showwork-diagnostics.warning { border-color: #e3b341; background: #221e14 }
#showwork-diagnostics summary { padding: .6em 1.2em; color: inherit; font: inherit; font-weight: bold; cursor: pointer }
#showwork-diagnostics pre { margin: 0; padding: 0 1.2em 1.2em; border: 0; background: none; color: inherit; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere }
</style>`

/** For a page that has never been built, or does not exist. */
export function blankPage(message: string): string {
  const head =
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
  return `<!doctype html><html lang="en">${head}<title>Showwork</title><p style="font:1rem system-ui;margin:2em">${message}</p>`
}

/** What the server adds after a page: its diagnostics, as the terminal shows them, and the script that reloads it. */
export function additionsTo(page: string, siteVersion: SiteVersion, root: string): string {
  const events = `${eventsPath}?${new URLSearchParams({ page, version: siteVersion.versionOf(page) })}`
  return `${panel(siteVersion.diagnosticsOf(page), root)}<script data-events="${escapeHtml(events)}">${browserFile('dev.js')}</script>`
}

function panel(diagnostics: Diagnostic[], root: string): string {
  if (diagnostics.length === 0) return ''
  const isError = diagnostics.some(({ severity }) => severity === 'error')
  const text = escapeHtml(formatDiagnostics(diagnostics, root).trimEnd())
  const summary = isError ? 'This does not build' : 'This builds with a warning'
  return `${style}<details id="showwork-diagnostics" lang="en" ${isError ? 'open' : 'class="warning"'}><summary>${summary}</summary><pre role="alert">${text}</pre></details>`
}
