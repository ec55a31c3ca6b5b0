import type { RootContent } from 'mdast'
import { fenceInfo } from '../lesson/fence-info.ts'
import { diagramRemedy } from '../lesson/foreign/remedies.ts'
import { addWarning, type Reporter } from '../lesson/reporter.ts'

/** Reports the fences in `language`, which neither a plugin nor a script of the lesson has drawn. */
export function warnOfUndrawn(nodes: RootContent[], language: string, reporter: Reporter): void {
  for (const node of nodes) {
    const info = node.type === 'code' ? fenceInfo(node) : undefined
    if (info?.language !== language || info.isVerbatim) continue
    const remedy = `${diagramRemedy} To show its code, open it with \`\`\`{.${language}}.`
    addWarning(reporter, 'foreign', node, `A \`${language}\` diagram is not drawn here, so its code is shown.`, remedy)
  }
}
