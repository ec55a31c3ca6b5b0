// This folder also runs in a browser, so it needs neither Node nor a Markdown parser.
import { RUNTIME } from '../../../executor/compile/runtime.ts'
import type { Recording } from '../../../executor/recording.ts'
import type { Choices } from '../../../executor/worker/messages.ts'
import { type Values, valuesOf, withQuoted } from '../../../join/fill.ts'
import { type SlotResults, shownIn } from '../../../join/results.ts'
import { strings } from '../../../strings/strings.ts'
import type { Block, CodeBlock, Description, Swap } from '../../description.ts'
import type { Notebook, NotebookCell, NotebookOutput, Origin } from '../../ipynb.ts'
import { codeCell, linesOf } from './cells.ts'
import { type Attempt, attemptResults, choicesCell, learnersCell } from './learners-work.ts'
import { notebookOutputs, valueLine } from './outputs.ts'
import { fillPlaceholders, type Presenter, textOf } from './parts.ts'
import { type NotebookRuntime, setupSource } from './setup-cell.ts'

export interface NotebookDocument {
  lesson: Description
  runtime: NotebookRuntime
  /** The build's results, or those of the learner's last run. Cells that it lacks have no outputs. */
  recording: Recording
  /** For the prose, where they are not just the recording's. */
  values?: Values
  /** What the notebook says first of a learner's run. */
  notice?: string
  /** A learner's code, without option lines, by position in `Lesson.cells`. An attempt goes under its starter's. */
  edits?: Record<number, string>
  /** The learner's settings and seed, with which `recording` was made. */
  choices?: Choices
  /** By the position of the starter: the results of the attempts that were run. */
  attempts?: Record<number, Attempt>
  /** By the id of the `:::predict` block on the page. */
  predictions?: Record<string, string>
  /** By the id of the quiz on the page. */
  answers?: Record<string, string>
}

interface Context extends NotebookDocument {
  presenter: Presenter
  shown: Map<Block, SlotResults | undefined>
}

const collapsed: NotebookCell['metadata'] = { tags: ['hide-input'], jupyter: { source_hidden: true } }

/** The text of an `.ipynb` file for Deno's kernel. */
export function toNotebook(document: NotebookDocument): string {
  const { lesson, runtime, recording, predictions, answers } = document
  const words = strings({ lang: 'en', ...lesson.settings })
  const slots = lesson.blocks.filter((block) => block.kind === 'code' || block.kind === 'figure')
  const values = withQuoted(document.values ?? valuesOf(recording), lesson.quoted)
  const own = shownIn(slots, recording, (block) => block)
  const shown = new Map<Block, SlotResults | undefined>([...own, ...attemptResults(lesson.blocks, document.attempts)])
  const context: Context = { ...document, presenter: { ...lesson.presentation, values }, shown }

  const cells = lesson.blocks.flatMap((block, index) => {
    const learners = block.ids.flatMap((id) => [
      ...learnersCell(words.yourPrediction, predictions?.[id]),
      ...learnersCell(words.yourAnswer, answers?.[id]),
    ])
    return [cellOf(block, { kind: block.kind, block: index, gap: block.gap }, context), ...learners]
  })
  const setup = codeCell(setupSource(lesson, runtime), [], { ...collapsed, showwork: { kind: 'setup' } })
  const firstCode = cells.findIndex(({ cell_type }) => cell_type === 'code')
  cells.splice(firstCode < 0 ? cells.length : firstCode, 0, setup, ...choicesCell(document.choices))
  cells.unshift(...learnersCell(words.notebookRun, document.notice))

  let count = 0
  for (const [index, cell] of cells.entries()) {
    cell.id = `cell-${index + 1}`
    if (cell.cell_type === 'code') cell.execution_count = ++count
  }
  const { frontMatter } = lesson
  // No front matter can hold them.
  const { strings: _, ...settings } = lesson.settings
  const notebook: Notebook = {
    cells,
    metadata: {
      kernelspec: { name: 'deno', display_name: 'Deno', language: 'typescript' },
      language_info: { name: 'typescript', mimetype: 'text/x.typescript', file_extension: '.ts' },
      showwork: { frontMatter, settings, placeholders: placeholdersOf(lesson) },
    },
    nbformat: 4,
    nbformat_minor: 5,
  }
  return `${JSON.stringify(notebook, null, 1)}\n`
}

function outputsOf(block: Block, { shown, presenter }: Context): NotebookOutput[] {
  const { outputs = [], values: recorded = [] } = shown.get(block) ?? {}
  const lines = recorded.length > 0 ? [{ kind: 'text', text: recorded.map(valueLine).join('') } as const] : []
  // An attempt's figures and tables are not among the lesson's.
  const own = block.kind === 'code' && block.role ? { ...presenter, numbers: {} } : presenter
  return [...outputs, ...lines].flatMap((output) => notebookOutputs(output, own))
}

function cellOf(block: Block, origin: Origin, context: Context): NotebookCell {
  if (block.kind === 'code') return lessonCell(block, origin, context)
  if (block.kind === 'figure') {
    const shown = `${RUNTIME}.showFigure('${block.name}')`
    const outputs = outputsOf(block, context)
    return codeCell(shown, outputs, { ...collapsed, showwork: { ...origin, parts: [{ typed: block.typed, shown }] } })
  }
  const parts = fillPlaceholders(block.parts, context.presenter)
  const metadata = { showwork: withParts(origin, parts) }
  return { cell_type: 'markdown', metadata, source: linesOf(textOf(parts, 'shown')), attachments: block.attachments }
}

function lessonCell(block: CodeBlock, origin: Origin, context: Context): NotebookCell {
  const { edits, presenter } = context
  const edit = edits?.[block.cell]
  const code = edit === undefined ? block.code : withSwaps(edit, block.code)
  const head = fillPlaceholders(block.head, presenter)
  const parts = [...head, ...wrapped(code, block.role)]
  const isAttempt = block.role === 'starter' && edit !== undefined
  const starter = isAttempt ? textOf([...head, ...block.code], 'typed') : undefined
  const tags = [
    ...(block.showsCode ? [] : ['hide-input']),
    ...(block.showsOutput ? [] : ['hide-output']),
    // An unfinished attempt may throw, and must not stop the cells below it.
    ...(block.mustThrow || block.role === 'starter' ? ['raises-exception'] : []),
  ]
  return codeCell(textOf(parts, 'shown'), outputsOf(block, context), {
    tags,
    jupyter: { source_hidden: !block.showsCode, outputs_hidden: !block.showsOutput },
    showwork: withParts({ ...origin, opening: block.opening, starter }, parts),
  })
}

/** An attempt lasts from its starter to its check, which then undoes its declarations. */
function wrapped(code: CodeBlock['code'], role: CodeBlock['role']): CodeBlock['code'] {
  const added = (shown: string): Swap => ({ typed: '', shown })
  if (role === 'starter') return [added(`${RUNTIME}.attempt();\n`), ...code]
  return role === 'check' ? [added(`await ${RUNTIME}.check(async (output) => {{\n`), ...code, added('\n}})')] : code
}

/** Makes in a learner's code those changes that Deno needed in the author's, where the same text still stands. */
function withSwaps(edit: string, authors: CodeBlock['code']): CodeBlock['code'] {
  const parts: CodeBlock['code'] = []
  let from = 0
  for (const swap of authors.filter((part) => typeof part !== 'string')) {
    const at = edit.indexOf(swap.typed, from)
    if (at < 0 || !swap.typed) continue
    parts.push(edit.slice(from, at), swap)
    from = at + swap.typed.length
  }
  return [...parts, edit.slice(from)]
}

function withParts(origin: Origin, parts: (string | Swap)[]): Origin {
  return parts.every((part) => typeof part === 'string') ? origin : { ...origin, parts }
}

function placeholdersOf({ blocks }: Description): string[] {
  const parts = blocks.flatMap((block) => ('parts' in block ? block.parts : 'head' in block ? block.head : []))
  return parts.flatMap((part) => (typeof part !== 'string' && 'key' in part ? part.typed : []))
}
