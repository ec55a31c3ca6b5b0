import type { Element, ElementContent } from 'hast'
import type { ListItem, Parent, RootContent } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import { isPractice } from '../../join/practice.ts'
import { isChoices } from '../../lesson/blocks.ts'
import { numberLineOf } from '../../lesson/homework/number-line.ts'
import { isSolution } from '../../lesson/homework/solutions.ts'
import { type Block, bodyOf, isClaimed, labelOf } from '../../lesson/nodes.ts'
import type { StringKey } from '../../strings/strings.ts'
import { all, allLinkless, type Handler, type Page, say } from '../page.ts'
import { element, unlisted } from '../tree.ts'
import { numberField } from './number-line.ts'
import { numberName } from './numbered.ts'

type Phrase = (ElementContent | string | undefined)[]

export const block: Handler<Block> = (state, node, page, parent) => {
  if (isClaimed(node)) return state.applyData(node, element('div', {}, state.all(node)))
  if (node.name === 'exercise') return exercise(state, node, page)
  if (node.name === 'quiz') return quiz(state, node, page)
  if (node.name === 'predict') return predict(state, node, page)
  if (node.name === 'hint') {
    // The CSS for `.hint` is in the practice style sheet, which other pages do not load.
    const isInPractice = parent && isPractice(parent as RootContent)
    const className = isInPractice ? ['hint'] : ['hint', 'callout', 'details']
    return unlisted(disclosure(state, node, className, hintName(node, page, parent)))
  }
  if (isSolution(node)) return solutionBox(state, page, (parent as Block | undefined)?.name === 'exercise', node)
  if (node.name === 'details') {
    const tone = (node.tone ?? 'details') as StringKey
    return disclosure(state, node, [...new Set(['callout', 'details', tone])], [say(page, tone)])
  }
  const name = Object.hasOwn(page.words, node.name) ? say(page, node.name as StringKey) : node.name
  const children = [titleOf(state, node, 'p', [name]), ...all(state, bodyOf(node))]
  const callout = element('div', { className: ['callout', node.name], role: 'note' }, children)
  return node.alert ? { ...callout, data: { alert: node.alert } } : callout
}

function titleOf(state: State, node: Block, tag: string, otherwise: Phrase): Element {
  const label = labelOf(node)
  const properties = { className: ['title'] }
  if (!label) return unlisted(element(tag, properties, otherwise))
  return element(tag, properties, (tag === 'summary' ? allLinkless : all)(state, label))
}

function disclosure(state: State, node: Block, className: string[], otherwise: Phrase): Element {
  return element('details', { className, open: node.open }, [
    titleOf(state, node, 'summary', otherwise),
    ...all(state, bodyOf(node)),
  ])
}

const hintNumbers = new WeakMap<Parent, Map<RootContent, number>>()

function hintName(node: Block, page: Page, parent: Parent | undefined): Phrase {
  if (parent?.type !== 'containerDirective' || (parent as Block).name !== 'exercise') return [say(page, 'hint')]
  if (!hintNumbers.has(parent)) {
    const hints = parent.children.filter((each) => each.type === node.type && each.name === 'hint')
    hintNumbers.set(parent, new Map(hints.length > 1 ? hints.map((hint, index) => [hint, index + 1]) : []))
  }
  const number = hintNumbers.get(parent)?.get(node)
  return [say(page, 'hint'), number ? ` ${number}` : undefined]
}

/** "Exercise", and after it the author's title. */
function practiceTitle(state: State, node: Block, page: Page, tag = 'p'): Element {
  const label = labelOf(node)
  const numbered = page.numbered.get(node)
  const kind = numbered ? numberName(numbered, page) : say(page, node.name as StringKey)
  const name = unlisted(element('span', { className: ['kind'], id: numbered?.id }, [kind]))
  return element(tag, { className: ['title'] }, label ? [name, ' ', ...all(state, label)] : [name])
}

/** Only the preview renders a solution that is withheld. */
function solutionBox(state: State, page: Page, isInExercise: boolean, node?: Block): Element {
  const isWithheld = page.lesson.settings.solutions === false
  const label = node && labelOf(node)
  const title = element('summary', { className: ['title'] }, [
    say(page, 'solution'),
    ...(label ? [': ', ...allLinkless(state, label)] : []),
    isWithheld ? element('small', {}, [' (', say(page, 'solutionWithheld'), ')']) : undefined,
  ])
  const className = ['solution', ...(isInExercise ? [] : ['callout', 'details']), ...(isWithheld ? ['withheld'] : [])]
  const content = node ? all(state, bodyOf(node)) : []
  return unlisted(element('details', { className, id: node && page.ids.get(node) }, [title, ...content]))
}

const isSolutionBox = (node: ElementContent): node is Element & { tagName: 'details' } =>
  node.type === 'element' &&
  node.tagName === 'details' &&
  (node.properties.className as string[] | undefined)?.[0] === 'solution'

/** A fence `ts solution` that stands in no `:::solution` goes into the last, or else into a box at the end. */
function exercise(state: State, node: Block, page: Page): Element {
  const id = page.ids.get(node)
  const title = practiceTitle(state, node, page)
  const fences: Element[] = []
  const takeFences = (nodes: ElementContent[]): ElementContent[] =>
    nodes.filter((child) => {
      if (child.type !== 'element') return true
      if (child.properties.dataRole === 'solution') return !fences.push(child)
      if (!isSolutionBox(child)) child.children = takeFences(child.children)
      return true
    })
  const body = takeFences(state.all({ ...node, children: bodyOf(node) }))
  if (fences.length > 0 && !body.some(isSolutionBox)) body.push(solutionBox(state, page, true))
  body.findLast(isSolutionBox)?.children.splice(1, 0, ...fences)
  const hasCode = page.cells.some((cell) => cell.exercise?.index === node.index)
  // `task.js` gives it a box to tick.
  const tick = element('div', { className: ['actions', 'tick'], hidden: true }, [
    element('label', {}, [element('span', {}, [say(page, 'taskSolved')])]),
  ])
  const children = [title, ...body, hasCode ? undefined : unlisted(tick)]
  return element('div', { className: ['exercise'], id, dataExercise: node.index }, children)
}

function quiz(state: State, node: Block, page: Page): Element {
  const id = page.ids.get(node)
  const body = bodyOf(node)
  const at = body.findIndex((child) => isChoices(child) || numberLineOf(child))
  const title = practiceTitle(state, node, page, 'legend')
  const question = all(state, body.slice(0, at))
  const [field, answers] = fieldAndAnswers(state, body[at], id, page)
  const answer = element('details', { className: ['answer'] }, [
    element('summary', { className: ['title'] }, [say(page, 'showAnswer')]),
    element('ul', { className: ['right-answers'] }, answers),
    ...all(state, body.slice(at + 1)),
  ])
  return element('div', { className: ['quiz'], id }, [
    element('fieldset', {}, [title, ...question, field]),
    unlisted(answer),
  ])
}

/** What a reader answers with, and the right answers. */
function fieldAndAnswers(
  state: State,
  node: RootContent | undefined,
  id: string | undefined,
  page: Page,
): [Element, Element[]] {
  const line = node && numberLineOf(node)
  if (line && node.type === 'paragraph') {
    const shown = node.children.map((child, at) =>
      child.type === 'text'
        ? { ...child, value: (at === 0 ? child.value.replace(/^=\s*/, '') : child.value).replace(/\+\/?[-−]/, '±') }
        : child,
    )
    return [numberField(line, id, page), [element('li', {}, [element('bdi', { dir: 'ltr' }, all(state, shown))])]]
  }
  const items = node?.type === 'list' ? node.children : []
  const right = items.filter((item) => item.checked)
  const choices = items.map((item, index) => {
    const input = element('input', { type: right.length > 1 ? 'checkbox' : 'radio', name: id, value: String(index) })
    const [text, more] = choiceParts(item)
    const label = element('label', {}, [input, element('span', {}, allLinkless(state, text))])
    return element('li', { dataRight: item.checked }, [label, ...all(state, more)])
  })
  const answers = right.map((item) => element('li', {}, all(state, choiceParts(item)[0])))
  return [element('ul', { className: ['choices'] }, choices), answers]
}

/** The text that labels a choice, and the blocks under it. */
function choiceParts({ children }: ListItem): [RootContent[], RootContent[]] {
  const [first, ...more] = children
  if (first?.type === 'paragraph' && !first.data?.translated) return [first.children, more]
  const end = children.findIndex((child, index) => index > 0 && !child.data?.translation)
  const text = end < 0 ? children : children.slice(0, end)
  const versions = text.map((node): RootContent => (node.type === 'paragraph' ? { ...node, type: 'version' } : node))
  return [versions, children.slice(text.length)]
}

function predict(state: State, node: Block, page: Page): Element {
  const id = page.ids.get(node)
  const title = practiceTitle(state, node, page)
  const field = element('label', {}, [say(page, 'yourPrediction'), element('textarea', { name: id, rows: 2 })])
  return element('div', { className: ['predict'], id }, [title, ...all(state, bodyOf(node)), unlisted(field)])
}
