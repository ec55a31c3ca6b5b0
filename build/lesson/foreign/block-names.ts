// What other tools call our blocks, and which of theirs only arrange their content.
import { blockNames } from '../blocks.ts'
import { kindOfLabel } from '../labels.ts'

const meaning = (ours: string, theirs: string): [string, string][] => theirs.split(' ').map((name) => [name, ours])

const otherNames = new Map([
  ...meaning('note', 'info admonition callout seealso abstract summary tldr question faq help quote margin sidebar'),
  ...meaning('tip', 'success'),
  ...meaning('warning', 'attention'),
  ...meaning('caution', 'danger error failure bug'),
  ...meaning('details', 'dropdown toggle tab-item'),
])

/** Quarto tells a block by the start of its id. These have no number here. */
const unnumbered = new Map([
  ['sol', 'solution'],
  ['rem', 'remark'],
])

/** A page has one column and no slides, so the content of these simply follows on. */
export const layoutName =
  /^(?:columns?|column-[a-z-]+|aside|grid|grid-item|g-col-[\w-]+|panel-tabset|tabset|tab-set|code-group|raw|v-pre|content-visible|content-hidden|incremental|nonincremental|fragment|smaller|scrollable|unnumbered)$/

/** Our block for a name or a class: `note`, `callout-note`, `info`, `prf:lemma`. */
export function blockForName(typed: string): string | undefined {
  const name = typed.toLowerCase().replace(/^(?:callout-|prf:)/, '')
  return blockNames.includes(name) ? name : otherNames.get(name)
}

/** `figure`, `table` and `references` are blocks only in this spelling, and later passes read them. */
export function blockForId(id = ''): string | undefined {
  const kind = id === 'refs' ? 'references' : (kindOfLabel(id) ?? unnumbered.get(/^(\w+)-/.exec(id)?.[1] ?? ''))
  return kind === 'section' || kind === 'equation' ? undefined : kind
}
