// What a learner's download has beyond the lesson.
import { RUNTIME } from '../../../executor/compile/runtime.ts'
import type { Claim, Output } from '../../../executor/recording.ts'
import type { Choices } from '../../../executor/worker/messages.ts'
import type { SlotResults } from '../../../join/results.ts'
import { escapeMarkdown } from '../../../shared/escape.ts'
import type { Block, CodeBlock } from '../../description.ts'
import type { NotebookCell } from '../../ipynb.ts'
import { codeCell, linesOf } from './cells.ts'
import { claimLine } from './outputs.ts'

export interface Attempt {
  outputs: Output[]
  /** Those of its check, if that ran. */
  claims: Claim[]
}

export function learnersCell(heading: string, text: string | undefined): NotebookCell[] {
  if (!text?.trim()) return []
  const typed = text.trim().split(/\r\n?|\n/)
  const lines = [`**${escapeMarkdown(heading)}**`, ...typed.map((line) => escapeMarkdown(line.trim()))]
  return [{ cell_type: 'markdown', metadata: {}, source: linesOf(lines.map((line) => `> ${line}`).join('  \n')) }]
}

/** It stands open, since it is why `input` gives other values than the code's defaults. */
export function choicesCell(choices: Choices | undefined): NotebookCell[] {
  if (!choices || (choices.seed === 0 && Object.keys(choices.settings).length === 0)) return []
  const comment = '// What you set on the page. For the published results, delete this cell and restart the kernel.'
  const source = `${comment}\n${RUNTIME}.choose(${JSON.stringify(choices)})`
  return [codeCell(source, [], { tags: [], showwork: { kind: 'choices' } })]
}

/** What stands under the starter and the check of each exercise that was attempted. */
export function attemptResults(blocks: Block[], attempts: Record<number, Attempt> = {}): [Block, SlotResults][] {
  const withRole = (role: CodeBlock['role']): CodeBlock[] =>
    blocks.filter((block): block is CodeBlock => block.kind === 'code' && block.role === role)
  const checks = withRole('check')
  return withRole('starter').flatMap((starter, exercise): [Block, SlotResults][] => {
    const { outputs = [], claims = [] } = attempts[starter.cell] ?? {}
    const shown = outputs.map((output) => (output.kind === 'figure' ? { ...output, run: -1 } : output))
    const verdicts = claims.map((claim) => ({ kind: 'text', text: `${claimLine(claim)}\n` }) as const)
    return [
      [starter, { outputs: shown, values: [] }],
      [checks[exercise] as CodeBlock, { outputs: verdicts, values: [] }],
    ]
  })
}
