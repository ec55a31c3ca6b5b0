// What other tools call our blocks, and which of theirs only arrange their content.
import { blockNames } from '../blocks.ts'

const meaning = (ours: string, theirs: string): [string, string][] => theirs.split(' ').map((name) => [name, ours])

const otherNames = new Map([
  ...meaning('note', 'info admonition callout seealso abstract'),
  ...meaning('tip', 'success'),
  ...meaning('warning', 'attention'),
  ...meaning('caution', 'danger error'),
  ...meaning('details', 'dropdown toggle tab-item'),
])

/** Quarto tells these by the start of their id. */
const byPrefix = new Map([
  ['thm', 'theorem'],
  ['lem', 'lemma'],
  ['cor', 'corollary'],
  ['prp', 'proposition'],
  ['def', 'definition'],
  ['exm', 'example'],
  ['exr', 'exercise'],
  ['sol', 'solution'],
  ['rem', 'remark'],
  ['fig', 'figure'],
  ['tbl', 'table'],
])

export const calloutNames = ['note', 'tip', 'important', 'warning', 'caution', 'details']

/** A page has one column and no slides, so the content of these simply follows on. */
export const layoutName =
  /^(?:columns?|column-[a-z-]+|grid|grid-item|g-col-[\w-]+|panel-tabset|tabset|tab-set|code-group|raw|content-visible|content-hidden|incremental|nonincremental|fragment|smaller|scrollable|unnumbered)$/

/** Our block for a name or a class: `note`, `callout-note`, `info`, `prf:lemma`. */
export function blockForName(typed: string): string | undefined {
  const name = typed.toLowerCase().replace(/^(?:callout-|prf:)/, '')
  return blockNames.includes(name) ? name : otherNames.get(name)
}

export function blockForId(id = ''): string | undefined {
  return id === 'refs' ? 'references' : byPrefix.get(/^(\w+)-./.exec(id)?.[1] ?? '')
}
