import { splitSentences } from '../../../shared/sentences.ts'
import { all, button, make } from '../../../theme/client/dom.ts'
import { say } from '../words.ts'
import { isPastCover } from './covers.ts'
import { isShown, visit } from './marks.ts'

const mostShown = 4
const changedValue = '[data-key].changed'
/** It shows the published value, where the reader's would be another or none. */
const publishedValue = '[data-key]:is(.stale, .withheld)'
/** As in the reports of `diff`, a heading or a table's row is one sentence. */
const wholeBlock = 'tr, h1, h2, h3, h4, h5, h6'
const block = `${wholeBlock}, p, li, dd, dt, figcaption, summary, div`
const atom = 'math, [data-key], code:not(:has([data-key]))'
const unquoted = '.anchor, sup:has(a[href]:not([data-key])), ul, ol, .cell'

/** Plain text, or an `atom`. */
type Piece = string | HTMLElement

/** The sentences that a run has changed, folded, to show under the `cell` that was run, since they may be far from it. */
export function changedSentences(cell?: Element): HTMLElement | undefined {
  const isQuoted = (value: Element): boolean =>
    isShown(value) && !value.closest('.outputs') && !(cell && isPastCover(value, cell))
  const blocks = new Set(all(changedValue).flatMap((value) => (isQuoted(value) && value.closest(block)) || []))
  // By their text, so that a sentence that the page repeats is quoted once.
  const changed = new Map<string, { sentence: Piece[]; first: HTMLElement }>()
  for (const sentence of [...blocks].flatMap(sentencesOf)) {
    const first = sentence.map(changedIn).find(Boolean)
    const text = sentence
      .map((piece) => (typeof piece === 'string' ? piece : piece.textContent))
      .join('')
      .trim()
    if (first && !changed.has(text)) changed.set(text, { sentence, first })
  }
  if (changed.size === 0) return undefined
  const items = [...changed.values()].slice(0, mostShown).map(({ sentence, first }) => {
    const quote = make('span', '', ...sentence.map(echo))
    quote.lang = first.closest('[lang]')?.getAttribute('lang') ?? ''
    const link = button('', quote, () => visit(first))
    return make('li', '', link)
  })
  const more = changed.size - items.length
  const rest = more > 0 && make('li', 'aside', say('liveMore', { n: more }))
  const summary = make('summary', '', say('liveSentences', { n: changed.size }))
  return make('details', 'sentences', summary, make('ul', '', ...items, rest))
}

function sentencesOf(element: Element): Piece[][] {
  const langOf = (node: Element): string => node.closest<HTMLElement>('.translation, body[lang], html')?.lang || 'en'
  const versions = [{ lang: langOf(element), pieces: [] as Piece[] }]
  const add = (piece: Piece): unknown => versions.at(-1)?.pieces.push(piece)
  function read(node: Node): void {
    if (node instanceof Text) add(node.data)
    if (!(node instanceof Element) || node.matches(unquoted) || !isShown(node)) return
    if (node.matches('.translation')) versions.push({ lang: langOf(node), pieces: [] })
    if (node.matches(atom)) add(node as HTMLElement)
    else node.childNodes.forEach(read)
    if (node.matches('tr > :not(:last-child)')) add(' · ')
  }
  read(element)
  // Firefox has `Intl.Segmenter` only from version 125.
  const isWhole = element.matches(wholeBlock) || !Intl.Segmenter
  return versions.flatMap(({ lang, pieces }) => (isWhole ? [pieces] : splitSentences(pieces, lang)))
}

function changedIn(piece: Piece): HTMLElement | null {
  if (typeof piece === 'string') return null
  return piece.matches(changedValue) ? piece : piece.querySelector(changedValue)
}

function echo(piece: Piece): Node | string {
  if (typeof piece === 'string') return piece
  if (piece.localName === 'math') return echoFormula(piece)
  if (piece.matches(publishedValue))
    return make('span', 'as-was', piece.textContent, ' ', make('small', '', say('liveOldValue')))
  if (!piece.matches(changedValue)) return piece.textContent
  const copy = make('span', 'echo', make('mark', '', piece.textContent))
  copy.dataset.was = piece.dataset.was ?? ''
  return copy
}

/** The copy's values are plain marks, which are neither counted as changes nor brought up to date. */
function echoFormula(formula: HTMLElement): HTMLElement {
  const copy = formula.cloneNode(true) as HTMLElement
  copy.removeAttribute('tabindex')
  for (const value of all('[data-key]', copy)) {
    value.setAttribute('class', value.matches('.changed') ? 'echoed' : value.matches(publishedValue) ? 'as-was' : '')
    value.removeAttribute('data-key')
    value.removeAttribute('data-trend')
  }
  return copy
}
