import type { Element } from 'hast'
import type { Image, ImageReference, Link, LinkReference } from 'mdast'
import { normalizeUri } from 'micromark-util-sanitize-uri'
import type { RawUrl } from '../../lesson/nodes.ts'
import { escapeHtml } from '../../shared/escape.ts'
import { allLinkless, type Handler, type Page } from '../page.ts'
import { element, phraseText, raw } from '../tree.ts'

function targetOf(node: Link | LinkReference | Image | ImageReference, page: Page): { url: string; title?: string } {
  const { title } = 'url' in node ? node : (page.definitions.get(node) ?? {})
  return { url: normalizeUri(page.urls.get(node) ?? ''), title: title ?? undefined }
}

export const link: Handler<Link | LinkReference> = (state, node, page) => {
  const { url, title } = targetOf(node, page)
  const children = allLinkless(state, node.children)
  // An autolinked URL in the text of a raw `<a>` would otherwise be a link inside a link.
  return node.data?.insideLink ? children : state.applyData(node, element('a', { href: url, title }, children))
}

export const image: Handler<Image | ImageReference> = (state, node, page): Element => {
  const { url, title } = targetOf(node, page)
  const { width, height, class: classes, ...others } = node.data?.attributes ?? {}
  const label = node.data?.alt ? phraseText(allLinkless(state, node.data.alt)) : (node.alt ?? '')
  const alt = others['fig-alt'] ?? others.alt ?? label
  const style = [size('width', width), size('height', height)].filter(Boolean).join(';') || undefined
  const properties = { src: url, alt, title, style, id: page.ids.get(node), className: classes?.split(' ') }
  return state.applyData(node, element('img', properties))
}

/** As in Pandoc, a number without a unit is in pixels. */
function size(name: string, typed = ''): string | undefined {
  const [, number, unit = 'px'] = /^(\d*\.?\d+)\s*(%|px|r?em|in|cm|mm|pt)?$/.exec(typed) ?? []
  return number && `${name}:${number}${unit}`
}

export const rawUrl: Handler<RawUrl> = (_state, node, { urls }) =>
  raw(`${node.attribute}="${escapeHtml(urls.get(node) ?? '')}"`, '')
