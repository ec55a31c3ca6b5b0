import type { Definition, FootnoteDefinition, RootContent } from 'mdast'
import { isSolution } from '../lesson/homework/solutions.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { type Block, bodyOf, type CellNode, type FigurePlace, type Formula, labelOf, walk } from '../lesson/nodes.ts'
import type { Captions } from './captions.ts'
import type { Joined } from './joined.ts'

interface PageNodes extends Pick<Joined, 'nodes' | 'definitions' | 'footnotes'> {
  /** The positions of the cells in footnotes that nothing refers to. */
  uncitedCells: Set<number>
}

/** Where results may be shown. */
export type SlotNode = CellNode | FigurePlace

export function isSlot(node: RootContent): node is SlotNode {
  return node.type === 'cell' || node.type === 'figurePlace'
}

export function isFormula(node: RootContent): node is Formula {
  return node.type === 'math' || node.type === 'inlineMath'
}

/** Lists what is on a lesson's page, in the one walk of its tree that joining makes. */
export function pageNodes({ title, description = [], tree }: Lesson, captions?: Captions): PageNodes {
  const nodes: RootContent[] = []
  // As in remark-rehype, case does not matter, and the first definition of a name holds.
  const links = new Map<string, Definition>()
  const notes = new Map<string, FootnoteDefinition>()
  const nameOf = ({ identifier }: { identifier: string }): string => identifier.toUpperCase()
  const cited = new Set<string>()
  const uncitedCells = new Set<number>()
  const solutions: Block[] = []

  function define(node: RootContent): void {
    if (node.type === 'definition' && !links.has(nameOf(node))) links.set(nameOf(node), node)
    else if (node.type === 'footnoteDefinition' && !notes.has(nameOf(node))) notes.set(nameOf(node), node)
    else if (node.type === 'cell') uncitedCells.add(node.index)
  }

  function list(children: RootContent[] = []): void {
    for (const node of children) {
      if (node.type === 'definition' || node.type === 'footnoteDefinition') walk(node, define)
      else if (isSolution(node)) solutions.push(node)
      else if (node.type === 'cell') {
        list(labelOf(node))
        nodes.push(node)
        list(bodyOf(node))
        list(captions?.at(node))
      } else if (node.type === 'figurePlace' || node.type === 'inputPlace') {
        nodes.push(node)
        list(captions?.at(node))
      } else if (node.type === 'containerDirective' && node.name === 'exercise') {
        // A reader finishes a quiz inside an exercise first, so the practice page lists it first.
        list(node.children)
        nodes.push(node)
      } else if (node.type !== 'text' || node.value.includes('{')) {
        if (node.type === 'footnoteReference') cited.add(nameOf(node))
        nodes.push(node)
        list(shownChildren(node))
      }
    }
  }

  list([title, ...description])
  list(tree.children)
  // Footnotes stand at the end, in the order of their first references. One without a reference is not on the page.
  const listed = new Set<string>()
  do {
    for (const name of cited) if (!listed.has(name) && listed.add(name)) list(notes.get(name)?.children)
    // Solutions come last, so that no number or id outside them changes when they are released.
    for (const solution of solutions.splice(0)) {
      nodes.push(solution)
      list(solution.children)
    }
  } while (solutions.length > 0 || listed.size < cited.size)

  const found: PageNodes = { nodes, definitions: new Map(), footnotes: new Map(), uncitedCells }
  for (const node of nodes) {
    if (node.type === 'cell') uncitedCells.delete(node.index)
    else if (node.type === 'footnoteReference') found.footnotes.set(node, notes.get(nameOf(node)))
    else if ('referenceType' in node) found.definitions.set(node, links.get(nameOf(node)))
  }
  return found
}

function shownChildren(node: RootContent): RootContent[] | undefined {
  if (node.type === 'image' || node.type === 'imageReference')
    return node.data?.alt?.filter(({ type }) => type !== 'footnoteReference')
  // A row's cells beyond the table's columns are dropped.
  if (node.type === 'table') return node.children.flatMap((row) => row.children.slice(0, node.align?.length))
  return 'children' in node ? node.children : undefined
}
