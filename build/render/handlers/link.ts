import type { Element } from 'hast'
import type { Definition, Image, ImageReference, Link, LinkReference } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import { normalizeUri } from 'micromark-util-sanitize-uri'
import type { FigureReference, RawUrl } from '../../lesson/nodes.ts'
import { placeOf } from '../../lesson/places.ts'
import { escapeHtml } from '../../shared/escape.ts'
import { fill } from '../../strings/strings.ts'
import { allLinkless, type Handler, type Page } from '../page.ts'
import { element, phraseText, raw } from '../tree.ts'

type Linking = Link | LinkReference | Image | ImageReference

function targetOf(state: State, node: Linking, page: Page): { url: string; title?: string } {
  const target =
    'url' in node ? node : (state.definitionById.get(node.identifier.toUpperCase()) as Definition | undefined)
  const url = page.links.resolve(target?.url ?? '', placeOf(page.lesson, target ?? node), node.type.startsWith('image'))
  return { url: normalizeUri(url), title: target?.title ?? undefined }
}

export const link: Handler<Link | LinkReference> = (state, node, page) => {
  const { url, title } = targetOf(state, node, page)
  const children = allLinkless(state, node.children)
  // An address in the text of a raw `<a>` would otherwise be a link inside a link.
  return node.data?.insideLink ? children : state.applyData(node, element('a', { href: url, title }, children))
}

export const image: Handler<Image | ImageReference> = (state, node, page): Element => {
  const { url, title } = targetOf(state, node, page)
  const alt = node.data?.alt ? phraseText(allLinkless(state, node.data.alt)) : (node.alt ?? '')
  return state.applyData(node, element('img', { src: url, alt, title }))
}

export const rawUrl: Handler<RawUrl> = (_state, node, { links, lesson }) => {
  const { attribute, value } = node
  const place = placeOf(lesson, node)
  const url = links.resolveAttribute(attribute, value, place)
  return raw(`${attribute}="${escapeHtml(url)}"`, '')
}

export const figureReference: Handler<FigureReference> = (_state, node, page) => {
  const figure = page.figures.referredTo(node)
  const text = figure?.number ? fill(page.words.figure, { n: figure.number }) : node.value
  return figure && !page.linkless && !node.within
    ? element('a', { href: `#${figure.id}` }, [text])
    : { type: 'text', value: text }
}
