// What reads as a solution but is none, so that `solutions: false` would publish it.
import type { Parent, Root, RootContent } from 'mdast'
import { nearest } from '../../shared/nearest.ts'
import { practiceNames } from '../blocks.ts'
import { fenceInfo, fenceMarker } from '../fence-info.ts'
import type { Cell } from '../lesson.ts'
import { labelOf, nodesOf } from '../nodes.ts'
import { addError, addWarning, type Reporter } from '../reporter.ts'
import { isWithheld } from './solutions.ts'

const titleWith = (nouns: string): RegExp =>
  new RegExp(
    String.raw`^\W*(?:(?:click|here|to|for|show|see|reveal|view|the|a|worked|model|sample|suggested) )*(?:${nouns})s?(?: to\b| \d| ?[:.]|\W*$)`,
    'i',
  )
const solutionTitle = titleWith('solution')
/** Away from an exercise, "Answer" heads all sorts of things. */
const answerTitle = titleWith('solution|answer|answer key')
/** nbgrader's and Otter's mark, which here would hide nothing. */
const regionStart = /^[^\p{L}\n]*(?:(?:BEGIN|START)[ _-]SOLUTION|SOLUTION[ _-](?:BEGIN|START))[^\p{L}\n]*$/imu

/** For a class, a tag or a fence's word. */
const namesSolution = (name: string): boolean =>
  /^\.?(?:soln?|answers?)$/i.test(name) || nearest(name.replace(/^\.|s$/g, ''), ['solution'], 1) !== undefined
const isExercise = (node?: RootContent): boolean => node?.type === 'containerDirective' && node.name === 'exercise'
const textOf = (children: RootContent[] = []): string =>
  nodesOf({ type: 'root', children })
    .map((node) => (node.type === 'text' ? node.value : ''))
    .join('')

/** Where Obsidian's callouts have their title, which is read only after plugins. */
const firstLineOf = ({ children }: Parent): string => textOf(children.slice(0, 1)).split('\n', 1)[0] as string

export function refuseLookalikes(tree: Root, cells: Cell[], reporter: Reporter): void {
  const message = 'This reads as a solution, but it is no `:::solution`, so `solutions: false` would publish it.'
  const remedy = 'Put it between `:::solution` and `:::`. If readers are meant to see it, give it another name.'

  function visit({ children }: Parent, inExercise: boolean): void {
    for (const [at, node] of children.entries()) {
      if (isWithheld(node, cells)) continue
      const isNear = inExercise || isExercise(children[at - 1])
      if (readsAsSolution(node, cells, isNear) || isIndentedSolution(node, reporter))
        addError(reporter, 'solution', node, message, remedy)
      // It may be a chemist's.
      else if (node.type === 'heading' && solutionTitle.test(textOf(node.children)))
        addWarning(reporter, 'solution', node, message, remedy)
      // What follows a quiz's question is its answer, which the page needs.
      else if ('children' in node && !(node.type === 'containerDirective' && node.name === 'quiz'))
        visit(node, inExercise || isExercise(node))
    }
  }
  visit(tree, false)
}

function readsAsSolution(node: RootContent, cells: Cell[], isNearExercise: boolean): boolean {
  const title = isNearExercise ? answerTitle : solutionTitle
  switch (node.type) {
    case 'blockquote':
      return /^\[!/.test(firstLineOf(node)) && title.test(firstLineOf(node).replace(/^\[!\w+\]/, ''))
    case 'containerDirective':
      if (node.alert) return title.test(firstLineOf(node))
      return (node.name === 'hint' || !practiceNames.includes(node.name)) && title.test(textOf(labelOf(node)))
    case 'leafDirective':
      return namesSolution(node.name)
    case 'heading':
    case 'paragraph': {
      const text = textOf(node.children)
      const [, marked = ''] = /^(?:\[!|[:：]{2,} ?)(\w+)/.exec(text) ?? []
      return namesSolution(marked) || (isNearExercise && !node.data?.directiveLabel && startsWithSolution(text))
    }
    case 'html': {
      const opensRegion = regionStart.test(node.value) && !/\bEND\b/i.test(node.value)
      const markup = node.value.replace(/<!--.*?(?:-->|$)/gs, '')
      const [, summary = ''] = /<summary\b[^>]{0,200}>(.{0,200}?)<\/summary>/is.exec(markup) ?? []
      const names = [...markup.matchAll(/<([\w-]+)|\s(?:class|id)=["']?([\w -]*)/g)].flatMap(([, tag, list]) =>
        (tag ?? list ?? '').split(' '),
      )
      return opensRegion || title.test(summary.replace(/<[^<>]*>/g, '')) || names.some(namesSolution)
    }
    case 'code':
    case 'cell': {
      const cell = node.type === 'cell' ? cells[node.index] : undefined
      const code = node.type === 'code' ? node.value : (cell?.code ?? '')
      const { language, words } = fenceInfo({ lang: node.type === 'code' ? node.lang : 'ts', meta: node.meta })
      const isTitled = isNearExercise && !cell?.exercise && /^(?:\/\/|#) *(?:solution|answer)\W*$/im.test(code)
      return isTitled || regionStart.test(code) || [language, ...words].some(namesSolution)
    }
    default:
      return false
  }
}

/** Four spaces too many make code of a block. */
function isIndentedSolution(node: RootContent, reporter: Reporter): boolean {
  return node.type === 'code' && !fenceMarker(node, reporter) && /^[ \t]*:{3,}[ {.]*solution/im.test(node.value)
}

/** "Answer: ____" and "Solution:" may leave room for the reader's own, and a heading has no more words. */
function startsWithSolution(text: string): boolean {
  return /^solution(?: \d[\d.]*)?(?:$|[:.]\s*(?:$|[^\s_.…]))|^answer[:.]\s*[^\s_.…]/i.test(text)
}
