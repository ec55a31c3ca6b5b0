import type { Element, RootContent, Text } from 'hast'
import { noteMarker } from '../../lesson/code-notes.ts'
import { codeMarker, highlighted } from '../handlers/code.ts'
import type { Page } from '../page.ts'
import { element, raw } from '../tree.ts'
import { onlyText, type StandIn } from './stand-in.ts'

/** A fence or a cell's code, as `<pre><code>` with one text and the fence's `meta`. */
export function standardCode(node: RootContent, page: Page): StandIn | undefined {
  const fence = node.data?.fence
  if (node.type !== 'element' || !fence) return undefined
  const pre = node.children[0] as Element
  const code = pre.children[0] as Element
  // `metastring` is where highlighters look once rehype-raw has dropped `data`.
  const plain = { ...code, properties: { ...code.properties, metastring: fence.meta }, data: undefined, children: [] }
  const position = node.position
  return {
    element: { ...node, children: [{ ...pre, position, children: [{ ...plain, position }] }] },
    prepare(parsed) {
      const inner = codeIn(parsed)
      inner?.children.push({ type: 'text', value: fence.code && `${fence.code}\n` })
      if (inner && fence.meta) inner.data = { meta: fence.meta }
    },
    finish(left) {
      const inner = codeIn(left)
      if (!inner) return left
      delete inner.properties.metastring
      const text = onlyText(inner)
      if (text !== undefined) inner.children = [highlighted({ ...fence, code: text.replace(/\n$/, '') }, page)]
      else if (fence.annotated) markNotes(inner, fence.code, page)
      return left
    },
  }
}

function codeIn(parent: Element): Element | undefined {
  for (const child of parent.children) {
    if (child.type !== 'element') continue
    const found = child.tagName === 'code' && parent.tagName === 'pre' ? child : codeIn(child)
    if (found) return found
  }
  return undefined
}

/** Turns each `// <1>` into a marker, however a highlighter has cut the text into spans. */
function markNotes(highlightedCode: Element, code: string, page: Page): void {
  const runs = textRuns(highlightedCode)
  const shown = runs.map(({ text }) => text.value).join('')
  const comments: { from: number; to: number; note: string }[] = []
  for (const line of code.split('\n').map((each) => each.trim())) {
    const mark = noteMarker.exec(line)
    const at = mark ? shown.indexOf(line, comments.at(-1)?.to) : -1
    if (mark?.[1] && at >= 0)
      comments.push({ from: at + line.slice(0, mark.index).trimEnd().length, to: at + line.length, note: mark[1] })
  }

  let start = 0
  let next = 0
  for (const { text, siblings, index } of runs) {
    const { value } = text
    const end = start + value.length
    const pieces: Element['children'] = []
    let kept = 0
    for (let comment = comments[next]; comment && comment.from < end; comment = comments[++next]) {
      pieces.push({ type: 'text', value: value.slice(kept, Math.max(0, comment.from - start)) })
      kept = comment.to - start
      if (comment.to > end) break
      pieces.push(raw(codeMarker(comment.note, page), ''))
    }
    if (pieces.length > 0) siblings[index] = element('span', {}, [...pieces, value.slice(kept)])
    start = end
  }
}

function textRuns({ children: siblings }: Element): { text: Text; siblings: Element['children']; index: number }[] {
  return siblings.flatMap((node, index) =>
    node.type === 'element' ? textRuns(node) : node.type === 'text' ? { text: node, siblings, index } : [],
  )
}
