import { realpathSync } from 'node:fs'
import type { Outcome } from '../pipeline/scheduler/request.ts'
import { findLessons } from '../pipeline/sources/find-lessons.ts'
import { serve } from '../server/server.ts'
import type { SiteVersion } from '../server/site-version.ts'
import { UsageError } from '../shared/command-error.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'
import { printable } from '../shared/printable.ts'
import { text, wholeNumber } from './options.ts'
import { OwnLogs } from './own-log.ts'
import { StatusLine } from './status-line.ts'
import { cacheHint, ranLine } from './summary.ts'
import { printDiagnostics } from './terminal.ts'

const defaultPort = 4747

/** It serves until the process is stopped. Its runners then end themselves. */
export async function devCommand(flags: Record<string, unknown>): Promise<number> {
  const root = realpathSync.native('.')
  const host = flags.host === true ? '0.0.0.0' : text('--host', flags.host)
  const port = wholeNumber('--port', flags.port, 0, 65_535) ?? defaultPort
  findLessons(root)
  const ownLogs = new OwnLogs()
  const status = new StatusLine(say)
  const printNewDiagnostics = diagnosticsPrinter(say, status)

  function say(line: string): void {
    status.clear()
    ownLogs.notePrinted(printable(line))
    process.stdout.write(`${printable(line)}\n`)
  }

  function sayWhatRan({ built, ran, ranFirst }: Outcome): void {
    for (const [file, run] of Object.entries({ ...ranFirst, ...(ran && { [built.file]: ran }) })) {
      say(ranLine(file, run))
      for (const cell of run.slowCells ?? []) say(cacheHint(file, cell))
    }
  }

  const addresses = await serve({
    root,
    port,
    host,
    built: sayWhatRan,
    running: (cells) => status.show(cells),
    published: printNewDiagnostics,
    isOwnLog: (file) => ownLogs.has(file),
    crashed(thrown) {
      status.clear()
      process.stderr.write(`showwork: ${thrown}\n`)
    },
  }).catch((thrown) => {
    if (!/^(?:listen|getaddrinfo)$/.test(thrown.syscall)) throw thrown
    const address = `${host ?? 'loopback'}, port ${port}`
    throw new UsageError(`Cannot serve on ${address} (${thrown.code}). Try another --host or --port.`)
  })
  say(`Serving on ${addresses.join(' and ')}`)
  if (host) say('Anyone who can reach this address can read the site, drafts and errors included.')
  say('Pages update as you save. Press Ctrl-C to stop.')
  return await new Promise(() => {})
}

/** Gives a function that prints each diagnostic once, and says when the last has gone. */
function diagnosticsPrinter(say: (line: string) => void, status: StatusLine): (siteVersion: SiteVersion) => void {
  function printerOf(allGone: string): (diagnostics: Diagnostic[], isComplete: boolean) => void {
    let shown = new Set<string>()
    return (diagnostics, isComplete) => {
      const byKey = new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]))
      const added = [...byKey].flatMap(([key, diagnostic]) => (shown.has(key) ? [] : diagnostic))
      if (added.length > 0) status.clear()
      void printDiagnostics(added)
      if (shown.size > 0 && byKey.size === 0 && isComplete) say(allGone)
      shown = new Set(isComplete ? byKey.keys() : [...shown, ...byKey.keys()])
    }
  }
  const [printOfBuild, printOfTypes] = [printerOf('Everything builds again.'), printerOf('The type errors are gone.')]
  return ({ diagnostics, typeWarnings, isPartial }) => {
    // Whether a diagnostic is gone is not known until every lesson has been built.
    printOfBuild(diagnostics, !isPartial)
    // An error may hide a type error.
    printOfTypes(typeWarnings, !hasErrors(diagnostics))
  }
}
