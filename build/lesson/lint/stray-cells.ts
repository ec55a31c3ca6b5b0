// A cell that is not read as one is published as it was typed, with whatever it was meant to hide.
import type { Code } from 'mdast'
import { hideLine } from '../cell-options.ts'
import { type FenceInfo, fenceInfo, hidingInInfo } from '../fence-info.ts'
import type { Formula, Position } from '../nodes.ts'
import { lineOf, locator } from '../places.ts'
import { addError, type Reading } from '../reading.ts'
import type { CellDefaults } from '../settings.ts'
import { hidingComments } from './hiding-comments.ts'

const opening = /^[ \t>]*(`{3,}|~{3,})([^`\n]+)$/gm
/** These may show how a cell is typed. */
const plainText = ['text', 'txt', 'plaintext', 'md', 'markdown', 'diff']
/** No tool runs these, so their own comments are about their content. `// hide` is none of their comments. */
const notPrograms = ['yaml', 'yml', 'toml', 'ini', 'css', 'html', 'xml', 'svg']

interface Opening {
  marker: string
  position: Position
  /** The code under it. */
  below: string
}

/** The lines of `text`, which starts on `line`, that would open a cell. */
function* cellOpenings(text: string, line: number, reading: Reading): Generator<Opening> {
  const locate = locator(reading, { line, column: 1 }, text)
  for (const { 0: typed, 1: marker = '', 2: info = '', index } of text.matchAll(opening)) {
    if (!fenceInfo({ lang: info.trim() }).isCell) continue
    yield { marker, position: locate(index, marker + info), below: text.slice(index + typed.length + 1) }
  }
}

/** Whether comments ask to hide `code` itself. What does not run has no output to hide. */
function asksToHide(code: string, onlyHead: boolean): boolean {
  for (const { option } of hidingComments(code, onlyHead)) if (option !== 'output') return true
  return false
}

/** Refuses a cell inside another fence that was left open, or inside code that is made by indenting. */
export function refuseCellInCode(node: Code, reading: Reading): void {
  if (!node.position || !/```|~~~/.test(node.value)) return
  const { line, column } = node.position.start
  const outer = /^(?:`{3,}|~{3,})/.exec(lineOf(reading, line).slice(column - 1))?.[0]
  for (const { marker, position, below } of cellOpenings(node.value, outer ? line + 1 : line, reading)) {
    if (outer && marker.startsWith(outer)) {
      const remedy = `Close that fence with a line of ${outer} above this one. To show a fence inside another, make the outer one longer.`
      addError(reading, 'stray-cell', { position }, `This cell is inside the fence that opens on line ${line}.`, remedy)
    } else if (!outer && asksToHide(below, true)) {
      const remedy = 'Indent it no further than the text around it.'
      addError(
        reading,
        'stray-cell',
        { position },
        'This cell is indented so far that it would be published as plain text.',
        remedy,
      )
    }
  }
}

export function refuseCellInFormula(node: Formula, reading: Reading): void {
  const line = node.position?.start.line
  if (!line || !/```|~~~/.test(node.value)) return
  const typed = reading.source.slice(node.position?.start.offset, node.position?.end.offset)
  const remedy = 'End the formula with `$$` above this line.'
  for (const found of cellOpenings(typed, line, reading)) {
    addError(reading, 'stray-cell', found, `This cell is inside the formula that opens on line ${line}.`, remedy)
  }
}

/** Whether a fence that is no cell asks to be hidden. */
export function hidesInVain(node: Code, language: string, source: string): boolean {
  if (node.lang && hidingInInfo(node).some(({ option }) => option !== 'output')) return true
  const isIndented = !node.lang && !/[`~]/.test(source.charAt(node.position?.start.offset ?? -1))
  if (isIndented || plainText.includes(language) || fenceInfo(node).isVerbatim) return false
  if (notPrograms.includes(language)) return hideLine.test(node.value.split('\n', 1)[0] as string)
  // The comments under an inner fence are part of an example.
  return asksToHide(node.value.split(/^ *(?:```|~~~)/m, 1)[0] as string, false)
}

export function refuseHidingInShown(node: Code, info: FenceInfo, defaults: CellDefaults, reading: Reading): void {
  const { language } = info
  const isForeignCell =
    node.lang?.startsWith('{') && !info.isVerbatim && !/\becho\s*[:=]\s*t/i.test(`${node.meta} ${node.value}`)
  const isHiddenByDefault = isForeignCell && (defaults.echo === false || defaults.include === false)
  if (!isHiddenByDefault && !hidesInVain(node, language, reading.source)) return
  const asking = isHiddenByDefault ? 'The front matter hides cells, but this' : 'This fence asks to be hidden, but it'
  addError(
    reading,
    'not-hidden',
    node,
    `${asking} is not a cell, so it would be published.`,
    `To run it unseen, open it with \`\`\`ts and start it with \`// hide\`. To keep it off the page, put it between \`<!--\` and \`-->\`. To show it as it is typed, open it with \`\`\`{.${language || 'ts'}}.`,
  )
}
