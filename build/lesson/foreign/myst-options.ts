// The lines such as `:label: thm-a` that follow MyST's `:::{name}`.
import type { Root } from 'mdast'
import type { Attributes } from '../attributes.ts'
import { type Block, bodyOf } from '../nodes.ts'
import type { Source } from '../places.ts'
import { respell } from '../respellings.ts'

const option = /^:([a-z][\w-]*):(?: +(.*))?(?:\n|$)/
const otherKeys = new Map([
  ['label', 'id'],
  ['name', 'id'],
  ['tags', 'class'],
])

/** Takes them out of the block's first paragraph, and gives them as attributes. */
export function takeOptions(block: Block, tree: Root, { source }: Source): Attributes {
  const [paragraph] = bodyOf(block)
  const text = paragraph?.type === 'paragraph' ? paragraph.children[0] : undefined
  if (paragraph?.type !== 'paragraph' || text?.type !== 'text') return {}
  const attributes: Attributes = {}
  const classes: string[] = []
  const from = text.position?.start.offset ?? 0
  let to = from
  for (let found = option.exec(text.value); found; found = option.exec(text.value)) {
    const [line, key = '', value = ''] = found
    // Markup in its value has cut the line short, so it stays, and gets a message.
    if (line === text.value && !line.endsWith('\n') && paragraph.children.length > 1) break
    const name = otherKeys.get(key) ?? key
    if (name === 'class') classes.push(value.match(/[\w-]+/g)?.join(' ') ?? '')
    else attributes[name] = value.trim().replace(/^(["'])(.*)\1$/, '$2')
    text.value = text.value.slice(line.length)
    to = source.indexOf('\n', to + 1)
  }
  if (to > from) respell(tree, [from, to, ''])
  if (!text.value) paragraph.children.shift()
  if (paragraph.children.length === 0) block.children.splice(block.children.indexOf(paragraph), 1)
  return { ...attributes, class: classes.join(' ') }
}
