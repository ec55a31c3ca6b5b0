import { realpathSync } from 'node:fs'
import { findLessons } from '../pipeline/sources/find-lessons.ts'
import { serve } from '../server/server.ts'
import type { SiteVersion } from '../server/site-version.ts'
import { UsageError } from '../shared/command-error.ts'
import { printable } from '../shared/printable.ts'
import { text, wholeNumber } from './options.ts'
import { duration, printDiagnostics } from './terminal.ts'

const defaultPort = 4747

/** It serves until the process is stopped. Its runners then end themselves. */
export async function devCommand(flags: Record<string, unknown>): Promise<number> {
  const root = realpathSync.native('.')
  const host = flags.host === true ? '0.0.0.0' : text('--host', flags.host)
  const port = wholeNumber('--port', flags.port, 0, 65_535) ?? defaultPort
  findLessons(root)
  const say = (line: string): unknown => process.stdout.write(`${printable(line)}\n`)
  let shown = new Set<string>()

  function printNewDiagnostics({ diagnostics, isPartial }: SiteVersion): void {
    const keys = diagnostics.map((diagnostic) => JSON.stringify(diagnostic))
    void printDiagnostics(diagnostics.filter((_, index) => !shown.has(keys[index] as string)))
    // Whether a diagnostic is gone is not known until every lesson has been built.
    if (shown.size > 0 && keys.length === 0 && !isPartial) say('Everything builds again.')
    shown = new Set(isPartial ? [...shown, ...keys] : keys)
  }

  const addresses = await serve({
    root,
    port,
    host,
    built: ({ built, ran }) => ran && say(`Ran ${built.file} in ${duration(ran.seconds)}: ${ran.reason}`),
    published: printNewDiagnostics,
    crashed: (thrown) => process.stderr.write(`showwork: ${thrown}\n`),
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
