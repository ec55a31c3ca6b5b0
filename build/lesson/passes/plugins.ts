import type { Root } from 'mdast'
import type { Processor } from 'unified'
import type { VFile } from 'vfile'
import { type Diagnostic, error, warning } from '../../shared/diagnostic.ts'
import type { Lesson } from '../lesson.ts'
import type { Reporter } from '../reporter.ts'
import { alertsToQuotes, quotesToAlerts } from './alerts.ts'
import { linkHeadings, readAnchors } from './anchors.ts'
import { directivesToText } from './directives.ts'
import { trackRemovals } from './removed.ts'

type Setting = 'remarkPlugins' | 'rehypePlugins'
type VFileMessage = VFile['messages'][number]

/** Runs the config's remark plugins on the node types that they know. Returns `undefined` if one throws. */
export async function runRemarkPlugins(
  processor: Processor,
  given: Root,
  vfile: VFile,
  reporter: Reporter,
): Promise<Pick<Lesson, 'tree' | 'removed'> | undefined> {
  const removedFrom = trackRemovals(given, reporter.source)
  alertsToQuotes(given)
  const tree = await reporting('remarkPlugins', vfile, reporter, () => processor.run(given, vfile) as Promise<Root>)
  if (!tree) return undefined
  quotesToAlerts(tree)
  directivesToText(tree, reporter)
  if (reporter.source.includes(':::')) (await import('../foreign/blocks.ts')).readUnclaimedBlocks(tree, reporter)
  linkHeadings(tree)
  // A plugin may have added headings, and a directive may have split `{#sec:one}`.
  readAnchors(tree, reporter)
  return { tree, removed: removedFrom(tree) }
}

/** Runs plugins, and makes diagnostics of their exceptions and of their messages on the vfile. */
export async function reporting<Tree>(
  setting: Setting,
  vfile: VFile,
  { file, diagnostics }: Reporter,
  run: () => Promise<Tree>,
): Promise<Tree | undefined> {
  const known = vfile.messages.length
  try {
    return await run()
  } catch (thrown) {
    // `file.fail` adds its message before it throws it.
    if (!vfile.messages.some((message) => message === thrown)) diagnostics.push(pluginError(setting, file, thrown))
    return undefined
  } finally {
    for (const message of vfile.messages.slice(known)) diagnostics.push(diagnosticOf(message, setting, file))
  }
}

export function pluginError(setting: Setting, file: string, thrown: unknown): Diagnostic {
  const { message, line, column }: Partial<VFileMessage> = Object(thrown)
  const remedy = `Check \`${setting}\` in the config.`
  return error('plugin', { file, line, column }, `A plugin failed on this lesson: ${message ?? String(thrown)}`, remedy)
}

function diagnosticOf(message: VFileMessage, setting: Setting, file: string): Diagnostic {
  const { reason, cause, line, column, fatal, source, ruleId } = message
  const detail = cause instanceof Error && cause.message !== reason ? `: ${cause.message}` : ''
  const speaker = source ? `\`${[source, ruleId].filter(Boolean).join(':')}\`` : 'a plugin'
  const remedy = `This comes from ${speaker} in \`${setting}\`.`
  return (fatal ? error : warning)('plugin', { file, line, column }, reason + detail, remedy)
}
