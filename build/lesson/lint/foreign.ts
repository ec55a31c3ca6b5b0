// Reports other tools' markup that would stand on the page as it is typed. `foreign/` lists it.
import type { Code, RootContent } from 'mdast'
import { leadingAttributes } from '../attributes.ts'
import { type Construct, constructs } from '../foreign/constructs.ts'
import { includeRemedy } from '../foreign/directives.ts'
import { foreignFence } from '../foreign/fences.ts'
import { hidingAttribute, notHidden } from '../hiding/attributes.ts'
import { locator } from '../places.ts'
import { addError, addWarning, type Reporter } from '../reporter.ts'

/** Of one construct in one lesson. */
const mostWarnings = 10
/** Only what is in a line's margin may stand before a construct that starts it. */
const afterMargin = /(?<=^[ \t>]{0,200}(?:(?:[-*+:]|\d+\.) +)?)/my

/** `nodes` are as plugins have left them, so what one of those has rendered gets no message. */
export function lintForeign(nodes: RootContent[], reporter: Reporter): void {
  const said = new Set<string>()
  for (const node of nodes) {
    if (node.type === 'code') lintFence(node, said, reporter)
    else if (node.type === 'html' && /^<!-- ?@include:/.test(node.value))
      addWarning(reporter, 'foreign', node, 'This comment includes a file in VitePress, but not here.', includeRemedy)
  }
  let prose: Uint8Array | undefined
  const isProse = (offset: number): boolean => {
    prose ??= proseMask(nodes, reporter.source)
    return prose[offset] === 1
  }
  const taken = new Set<number>()
  for (const construct of constructs) lintConstruct(construct, isProse, taken, reporter)
}

function lintFence(node: Code, said: Set<string>, reporter: Reporter): void {
  const found = node.data?.hName ? undefined : foreignFence(node)
  if (!found || (found.once && said.has(found.message))) return
  // It has been refused for asking to be hidden, which says enough.
  const line = node.position?.start.line
  if (reporter.diagnostics.some(({ code, place }) => code === 'fence-not-hidden' && place?.line === line)) return
  said.add(found.message)
  if (found.hides) addError(reporter, 'not-hidden', node, found.message, found.remedy)
  else addWarning(reporter, 'foreign', node, found.message, found.remedy)
}

/** 1 at each offset of the source that is plain text, or the first mark of a code span or a strikethrough. */
function proseMask(nodes: RootContent[], source: string): Uint8Array {
  const mask = new Uint8Array(source.length)
  for (const node of nodes) {
    const { start, end } = node.position ?? (node.type === 'text' ? node.data?.whole : undefined) ?? {}
    if (start?.offset === undefined) continue
    if (node.type === 'text') mask.fill(1, start.offset, end?.offset)
    else if (node.type === 'inlineCode' || node.type === 'delete') mask[start.offset] = 1
  }
  return mask
}

function lintConstruct(
  { pattern, what, remedy, startsLine, hides, given }: Construct,
  isProse: (offset: number) => boolean,
  taken: Set<number>,
  reporter: Reporter,
): void {
  const { source } = reporter
  const locate = locator(reporter, undefined, source)
  let warnings = 0
  let isGiven: boolean | undefined
  for (const { 0: typed, 1: name = '', index } of source.matchAll(pattern)) {
    afterMargin.lastIndex = index
    if (source[index - 1] === '\\' || taken.has(index) || !isProse(index) || (startsLine && !afterMargin.test(source)))
      continue
    isGiven ??= given?.test(source) ?? true
    if (!isGiven) return
    taken.add(index)
    const mark = typed.trim()
    const attributes = leadingAttributes(mark.replace(/^\{:/, '{ '))?.attributes
    const hiding = attributes && hidingAttribute(attributes)
    if (!hiding && !hides && warnings++ >= mostWarnings) continue
    const at = { position: locate(index, mark) }
    const advice = typeof remedy === 'string' ? remedy : remedy(name)
    const quoted = mark.includes('`') ? `\`\` ${mark} \`\`` : `\`${mark}\``
    if (hiding) addError(reporter, 'not-hidden', at, ...notHidden(hiding))
    else if (hides)
      addError(reporter, 'not-hidden', at, `${quoted} is ${what}, so what it hides would be published.`, advice)
    else addWarning(reporter, 'foreign', at, `${quoted} is ${what}, and has no such meaning here.`, advice)
  }
}
