import type { Html } from 'mdast'
import { escapeHtml } from '../../shared/escape.ts'
import type { Attributes } from '../attributes.ts'
import type { Position } from '../nodes.ts'

const htmlAttributes = ['id', 'class', 'style', 'lang', 'dir', 'title']

/** An opening tag with those of `attributes` that mean the same in HTML. */
export function openingTag(name: string, attributes: Attributes): string {
  const kept = htmlAttributes.filter((key) => attributes[key])
  return `<${name}${kept.map((key) => ` ${key}="${escapeHtml(attributes[key] as string)}"`).join('')}>`
}

/** Pandoc's divs and spans become raw HTML, whose ids and styles are then checked as an author's own are. */
export function htmlNode(value: string, position: Position | undefined): Html {
  return { type: 'html', value, position }
}

/** Stands for the id of something that takes none here, so that links to it hold. */
export function anchorNode(id: string, position: Position | undefined): Html {
  return htmlNode(`${openingTag('span', { id })}</span>`, position && { start: position.start, end: position.start })
}
