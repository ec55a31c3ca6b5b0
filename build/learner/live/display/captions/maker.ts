// A run's captions are untrusted. They become text, emphasis and formulas, and can link only where the build's do.
import type { PhrasingContent } from 'mdast'
import { pieceKey } from '../../../../lesson/piece-key.ts'
import { splitAtMarks } from '../../../../shared/language-marks.ts'
import { mayHaveMarkup } from '../../../../shared/markup-signs.ts'
import { direction } from '../../../../strings/direction.ts'
import { all, make } from '../../../../theme/client/dom.ts'
import type { Parts } from '../../../page/parts.ts'
import type { PublishedMacros } from '../../../program.ts'
import type { Numbers } from '../numbers.ts'

const tags: Record<string, 'em' | 'strong' | 'del'> = { emphasis: 'em', strong: 'strong', delete: 'del' }
/** A longer one is left as it is typed, since the parser would hold up the page. */
const longestParsed = 5000

const follows = Node.DOCUMENT_POSITION_FOLLOWING

interface Where {
  /** That of the translation, or empty. */
  lang: string
  element: Element
}

const copyOf = (node: Node): Node => node.cloneNode(true)

/** "Figure 1." */
export const numberIn = (caption: Element): Element | null => caption.querySelector(':scope > b')

/** A copy of what follows the number and its space. */
export function contentOf(caption: Element): Node[] {
  const nodes = [...caption.childNodes].map(copyOf)
  if (!numberIn(caption)) return nodes
  const [, first, ...rest] = nodes
  return [new Text(first?.textContent?.slice(1)), ...rest]
}

/** Makes the content of captions and labels, from what was published as far as it can. */
export class CaptionMaker {
  /** By their Markdown. */
  readonly #published = new Map<string, Node[]>()
  /** Formulas, references and the like, by their language and their Markdown. */
  readonly #pieces = new Map<string, Element>()
  readonly #others = document.querySelector<HTMLMetaElement>('meta[name=translations]')?.content.split(' ') ?? []
  readonly #loaded = new Map<string, unknown>()
  readonly #numbers: Numbers
  readonly #parts: Parts
  readonly #macros?: PublishedMacros

  constructor(numbers: Numbers, parts: Parts, macros?: PublishedMacros) {
    this.#macros = macros
    this.#numbers = numbers
    this.#parts = parts
    for (const element of all('[data-typed]')) this.#published.set(element.dataset.typed as string, contentOf(element))
    for (const piece of all('[data-piece]')) {
      const lang = piece.closest<HTMLElement>('.translation')?.lang ?? ''
      this.#pieces.set(`${lang} ${piece.dataset.piece}`, copyOf(piece) as Element)
    }
  }

  /** Nothing, if that takes the parser. */
  atOnce(typed: string): Node[] | undefined {
    const published = this.#published.get(typed)
    if (published) return published.map(copyOf)
    return this.#versionsOf(typed).some(([, text]) => needsParser(text)) ? undefined : this.asTyped(typed)
  }

  /** With its values and translations, but its Markdown unread. */
  asTyped(typed: string): Node[] {
    return joined(this.#versionsOf(typed).map(([lang, text]) => [lang, this.#numbers.caption(text, lang)]))
  }

  /** `element` is the one that is to show it. */
  async parsed(typed: string, element: Element): Promise<Node[]> {
    const { parseCaption } = await this.#load<typeof import('../../captions/parser.ts')>('captions.js')
    const isDefined = (label: string): boolean => [...this.#pieces.keys()].some((key) => key.endsWith(label))
    const versions: [string, Node[]][] = []
    for (const [lang, text] of this.#versionsOf(typed)) {
      const phrase = needsParser(text) ? await parseCaption(text, isDefined) : undefined
      versions.push([lang, phrase ? await this.#all(phrase, { lang, element }) : this.#numbers.caption(text, lang)])
    }
    return joined(versions)
  }

  /** The original's language is empty. */
  #versionsOf(typed: string): [lang: string, text: string][] {
    const { own, translations } = splitAtMarks(typed, this.#others)
    return [['', own], ...translations]
  }

  async #all(phrase: PhrasingContent[], where: Where): Promise<Node[]> {
    return (await Promise.all(phrase.map((node) => this.#one(node, where)))).flat()
  }

  async #one(node: PhrasingContent, where: Where): Promise<Node[]> {
    if (node.type === 'text') return [new Text(node.value)]
    if (node.type === 'placeholder') return this.#numbers.caption(node.value, where.lang)
    if (node.type === 'inlineCode') return [make('code', '', node.value)]
    const tag = tags[node.type]
    const children = 'children' in node ? await this.#all(node.children as PhrasingContent[], where) : undefined
    if (tag) return [make(tag, '', ...(children ?? []))]

    const typed = node.data?.typed ?? ''
    const piece = this.#pieces.get(`${where.lang} ${pieceKey(node)}`)
    if (piece) {
      const copy = copyOf(piece) as Element
      if (node.type === 'link') copy.firstElementChild?.replaceChildren(...(children ?? []).map(unlinked))
      return [copy]
    }
    if (node.type === 'reference' && node.labels.length === 1)
      return [linkTo(node.labels[0] as string) ?? new Text(typed)]
    if (node.type !== 'inlineMath') return children ?? [new Text('alt' in node ? (node.alt ?? '') : typed)]
    const span = make('span', '', (await this.#formula(node.value, where)) ?? typed)
    span.dataset.piece = typed
    return [span]
  }

  async #formula(tex: string, { lang, element }: Where): Promise<Element | undefined> {
    const [{ typeset }] = await Promise.all([
      this.#load<typeof import('../../captions/formulas.ts')>('formulas.js'),
      document.querySelector('link[href*="/math.css"]') ?? this.#parts.shared('math.css'),
    ])
    const cell = all('[data-cell]').findLast((each) => each.compareDocumentPosition(element) & follows)
    const written = { tex, cellsAbove: Number(cell?.dataset.cell ?? 0) }
    return typeset(written, this.#macros, (placeholder) => this.#numbers.quoteOf(placeholder, lang))
  }

  async #load<Exports>(name: string): Promise<Exports> {
    const part = await this.#parts.shared<Exports>(name)
    if (!this.#loaded.has(name)) this.#loaded.set(name, part())
    return this.#loaded.get(name) as Exports
  }
}

const needsParser = (text: string): boolean => text.length <= longestParsed && mayHaveMarkup(text)

/** To a figure or a table of this page, which no published caption refers to. */
function linkTo(label: string): Node | undefined {
  const caption = document.getElementById(label)?.querySelector('figcaption, caption')
  const name = caption && numberIn(caption)?.cloneNode(true)
  if (!name?.lastChild) return undefined
  name.lastChild.textContent = name.lastChild.textContent?.replace(/\.$/, '') ?? ''
  return Object.assign(make('a', '', ...name.childNodes), { href: `#${label}` })
}

/** A value inside a link is none itself. */
function unlinked(node: Node): Node {
  if (node instanceof Element) for (const each of [node, ...all('a', node)]) each.removeAttribute('href')
  return node
}

/** The markup that the build gives a text with translations. */
function joined([[, own] = ['', []], ...translations]: [string, Node[]][]): Node[] {
  if (translations.length === 0) return own
  const original = make('span', '', ...own)
  original.dataset.translated = translations.map(([lang]) => lang).join(' ')
  const others = translations.flatMap(([lang, nodes]) => [
    new Text(' '),
    Object.assign(make('span', 'translation', ...nodes), { lang, dir: direction(lang) }),
  ])
  return [original, ...others]
}
