import { all, button, make } from '../page/dom.ts'
import { say } from '../page/words.ts'
import { isShown, visit } from './marks.ts'

const mostShown = 4
// While a block is cut into sentences, each changed value is one private-use character.
const firstMark = 0xf0000
const mark = /([\u{f0000}-\u{ffffd}])/u

/** The sentences that a run has changed, to show beside the button that was pressed, since they may be far from it. */
export function changedSentences(): HTMLElement | undefined {
  const values = all('[data-key].changed').filter((value) => isShown(value) && !value.closest('.outputs'))
  const blocks = new Set(
    values.map((value) => value.closest('p, li, tr, dd, dt, figcaption, summary, h1, h2, h3, h4, h5, h6, div')),
  )
  const indices = new Map<Node, number>(values.map((value, index) => [value, index]))

  function textOf(node: Node): string {
    const index = indices.get(node)
    if (index !== undefined) return String.fromCodePoint(firstMark + index)
    if (!(node instanceof Element)) return node.textContent ?? ''
    if (node.matches('.anchor, sup, annotation, ul, ol, .cell') || !isShown(node)) return ''
    const text = [...node.childNodes].map(textOf).join('')
    if (node.matches('mfrac')) return [...node.children].map(textOf).join('/')
    return node.matches('.translation') ? `\0${text}` : node.matches('tr > :not(:last-child)') ? `${text} · ` : text
  }

  const sentences = [...blocks]
    .flatMap((block) => (block ? textOf(block).split(/(?<=[.!?।。])\s+|\0/) : []))
    .filter((sentence) => mark.test(sentence))
  if (sentences.length === 0) return undefined
  const valueAt = (character: string): HTMLElement => values[(character.codePointAt(0) ?? 0) - firstMark] as HTMLElement
  const items = sentences.slice(0, mostShown).map((sentence) => {
    const parts = sentence.split(mark)
    const first = valueAt(parts[1] ?? '')
    const quote = make('span', '', ...parts.map((part, at) => (at % 2 ? echo(valueAt(part)) : part)))
    quote.lang = first.closest('[lang]')?.getAttribute('lang') ?? ''
    return make(
      'li',
      '',
      button('', quote, () => visit(first)),
    )
  })
  const more = sentences.length - items.length
  return make(
    'div',
    'sentences',
    make('p', 'aside', say('liveInText')),
    make('ul', '', ...items),
    more > 0 && make('p', 'aside', say('liveMore', { n: more })),
  )
}

function echo(value: HTMLElement): HTMLElement {
  const copy = make('span', 'echo', make('mark', '', value.textContent))
  copy.dataset.was = value.dataset.was ?? ''
  return copy
}
