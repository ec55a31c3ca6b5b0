// Puts neighbouring controls into groups, and a group into one box with the figure that it should stay beside.
import type { Element, ElementContent } from 'hast'
import { interfaceHtml, type PageLanguages } from '../../strings/variants.ts'
import { element, raw, unlisted } from '../tree.ts'
import { groupEndHtml } from './markup.ts'

/** More would leave a phone too little room for the figure. */
const mostPinned = 3

const isBlank = (node: ElementContent): boolean => node.type === 'text' && !node.value.trim()
const hasClass = (node: ElementContent, name: string): boolean =>
  node.type === 'element' && [node.properties.className].flat().includes(name)

export function holdsFigure(node: ElementContent): boolean {
  return node.type === 'element' ? node.children.some(holdsFigure) : Boolean(node.data?.isFigure)
}

function holdsControls(node: ElementContent): boolean {
  return Boolean(node.data?.isControl) || (node.type === 'element' && node.children.some(holdsControls))
}

/** An author's HTML may open an element that it closes much later, so no box can be put around it. */
function endsReach(node: ElementContent): boolean {
  return Boolean(node.data?.authored) || holdsControls(node) || (node.type === 'element' && /^h\d$/.test(node.tagName))
}

/** How many of the nodes after a group it stays beside: those up to the next figure of its section, and any more there. */
function reachOver(following: ElementContent[]): number {
  const end = following.findIndex(endsReach)
  const section = end < 0 ? following : following.slice(0, end)
  const first = section.findIndex(holdsFigure)
  if (first < 0) return 0
  const after = section.findIndex((node, at) => at > first && !holdsFigure(node) && !isBlank(node))
  return after < 0 ? section.length : after
}

export function groupControls(parent: Pick<Element, 'children'>, languages: PageLanguages, isCell = false): void {
  const end = groupEndHtml(interfaceHtml(languages, 'inputWorking'), interfaceHtml(languages, 'inputDefaults'))
  const rest = parent.children
  parent.children = []
  for (let node = rest.shift(); node; node = rest.shift()) {
    if (!node.data?.isControl) {
      if (node.type === 'element' && holdsControls(node)) groupControls(node, languages, hasClass(node, 'cell'))
      parent.children.push(node)
      continue
    }
    const others = rest.findIndex((next) => !next.data?.isControl && !isBlank(next))
    const rows = [node, ...rest.splice(0, others < 0 ? rest.length : others)].filter((row) => !isBlank(row))
    const reach = rows.length <= mostPinned ? reachOver(rest) : 0
    const className = reach > 0 ? ['controls', 'pinned'] : ['controls']
    const group = unlisted(element('div', { className }, [...rows, raw(end, '')]))
    // A cell is the box of its own controls and outputs.
    const hasBox = reach > 0 && !isCell
    parent.children.push(hasBox ? element('div', {}, [group, ...rest.splice(0, reach)]) : group)
  }
}
