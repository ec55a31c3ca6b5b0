import type { Root } from 'mdast'
import type { Processor } from 'unified'
import type { VFile } from 'vfile'
import { type Diagnostic, error, warning } from '../../shared/diagnostic.ts'
import type { Lesson } from '../lesson.ts'
import type { Reading } from '../reading.ts'
import { alertsAsQuotes, quotesAsAlerts } from './alerts.ts'
import { linkHeadings, readAnchors } from './anchors.ts'
import { releaseDirectives } from './directives.ts'
import { watchBlocks } from './removed.ts'

type Setting = 'remarkPlugins' | 'rehypePlugins'

/** Gives nothing if a plugin fails. */
export async function runRemarkPlugins(
  processor: Processor,
  given: Root,
  vfile: VFile,
  reading: Reading,
): Promise<Pick<Lesson, 'tree' | 'removed'> | undefined> {
  const removedFrom = watchBlocks(given, reading.source)
  alertsAsQuotes(given)
  const tree = await reporting('remarkPlugins', vfile, reading, () => processor.run(given, vfile) as Promise<Root>)
  if (!tree) return undefined
  quotesAsAlerts(tree)
  releaseDirectives(tree, reading)
  linkHeadings(tree)
  // A plugin may have added headings, and a directive may have split `{#sec:one}`.
  readAnchors(tree)
  return { tree, removed: removedFrom(tree) }
}

/** Runs plugins, and passes on what they throw and what they say of the lesson, as linters do. */
export async function reporting<Tree>(
  setting: Setting,
  vfile: VFile,
  { file, diagnostics }: Reading,
  run: () => Promise<Tree>,
): Promise<Tree | undefined> {
  const known = vfile.messages.length
  try {
    return await run()
  } catch (thrown) {
    // `file.fail` adds its message before it throws it.
    if (!vfile.messages.some((message) => message === thrown)) diagnostics.push(pluginFailure(setting, file, thrown))
    return undefined
  } finally {
    for (const message of vfile.messages.slice(known)) diagnostics.push(diagnosticOf(message, setting, file))
  }
}

export function pluginFailure(setting: Setting, file: string, thrown: unknown): Diagnostic {
  const {
    message = String(thrown),
    line,
    column,
  } = Object(thrown) as { message?: string; line?: number; column?: number }
  return error(
    'plugin',
    { file, line, column },
    `A plugin failed on this lesson: ${message}`,
    `Check \`${setting}\` in the config.`,
  )
}

function diagnosticOf(message: VFile['messages'][number], setting: Setting, file: string): Diagnostic {
  const { reason, cause, line, column, fatal, source, ruleId } = message
  const detail = cause instanceof Error && cause.message !== reason ? `: ${cause.message}` : ''
  const speaker = source ? `\`${[source, ruleId].filter(Boolean).join(':')}\`` : 'a plugin'
  return (fatal ? error : warning)(
    'plugin',
    { file, line, column },
    reason + detail,
    `This comes from ${speaker} in \`${setting}\`.`,
  )
}
