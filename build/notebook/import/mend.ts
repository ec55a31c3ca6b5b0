// Mends what only the whole lesson shows: links that lead nowhere, and formulas that cannot be set.
import { escapeMarkdown, fenced } from '../markdown.ts'
import { spanFinder } from '../offsets.ts'
import { linkEdits, type Targets } from './dead-links.ts'
import { type Edit, edited, foreignTest, joined, type Remark, type Segment } from './draft.ts'
import { type Proof, proofread } from './proofread.ts'

/** A link's text may hold an image that is dead too. */
const mostRounds = 3

/** The mended lesson, and the faults that remain in it. */
export async function mend(
  given: Segment[],
  file: string,
  targets: Targets,
): Promise<{ segments: Segment[]; faults: Remark[] }> {
  let segments = given
  for (let round = 0; ; round++) {
    const proof = await proofread(file, joined(segments))
    const isForeign = foreignTest(segments)
    const edits = [...formulaEdits(proof).filter(({ from }) => isForeign(from)), ...(await linkEdits(proof, targets))]
    if (edits.length === 0 || round === mostRounds) return { segments, faults: faultsIn(proof) }
    segments = edited(segments, edits)
  }
}

function faultsIn({ errors }: Proof): Remark[] {
  return errors
    .filter(({ message }) => !message.includes('no anchor `#fig-'))
    .map(({ place, message, remedy = '' }) => ({ line: place?.line ?? 1, message: `${message} ${remedy}` }))
}

function formulaEdits({ lesson, nodes, errors }: Proof): Edit[] {
  const spanOf = spanFinder(lesson.source)
  const faults = new Map(errors.map(({ place, message }) => [`${place?.line}:${place?.column}`, message]))
  return nodes.flatMap((node) => {
    const { line, column } = node.position?.start ?? {}
    const fault = (node.type === 'math' || node.type === 'inlineMath') && faults.get(`${line}:${column}`)
    if (!fault) return []
    const { from, to } = spanOf(node)
    const typed = lesson.source.slice(from, to)
    const text = node.type === 'math' && column === 1 ? fenced('tex', node.value) : escapeMarkdown(typed)
    return { from, to, text, remark: `${fault} It is shown as typed.` }
  })
}
