import type { Element } from 'hast'
import type { Code, List } from 'mdast'
import { noteMarker } from '../../lesson/code-notes.ts'
import { fenceInfo } from '../../lesson/fence-info.ts'
import type { Comparison } from '../../lesson/nodes.ts'
import { fill } from '../../strings/strings.ts'
import { highlight } from '../highlight/highlighter.ts'
import { escapeHtml } from '../html.ts'
import { all, type Handler, type Page, say } from '../page.ts'
import { element, raw, unlisted } from '../tree.ts'

/** With `annotated`, each `// <1>` becomes a marker. CSS draws its number, so that copied code does not hold it. */
export function codeBlock(code: string, language: string, annotated: boolean, page: Page): Element {
  const marks = annotated ? code.split('\n').map((line) => ({ line, mark: noteMarker.exec(line) })) : undefined
  const shown = marks?.map(({ line, mark }) => (mark ? line.slice(0, mark.index).trimEnd() : line)).join('\n') ?? code
  const html = highlight(shown, page.grammars.get(language))
  const marker = (n: string | undefined): string =>
    n
      ? `<span class="code-marker" data-note="${n}" role="img" aria-label="${escapeHtml(fill(page.words.codeNote, { n }))}"></span>`
      : ''
  const marked = marks
    ? html
        .split('\n')
        .map((line, index) => line + marker(marks[index]?.mark?.[1]))
        .join('\n')
    : html
  const className = language ? [`language-${language}`] : undefined
  return element('pre', { tabIndex: 0 }, [element('code', { className }, [raw(marked, shown)])])
}

export const code: Handler<Code> = (state, node, page) => {
  const pre = codeBlock(node.value, fenceInfo(node).language, node.data?.annotated ?? false, page)
  const inner = pre.children[0] as Element
  // Plugins look for these on the `code` element.
  if (node.meta) inner.data = { meta: node.meta }
  pre.children = [state.applyData(node, inner)]
  return element('div', { className: ['code'] }, [pre])
}

export const comparison: Handler<Comparison> = (state, node, page) => {
  const sides: Element[] = []
  for (const child of node.children as (Code | List)[]) {
    const verdict = child.type === 'code' ? child.data?.verdict : undefined
    if (verdict) {
      const sign = element('span', { ariaHidden: 'true' }, [verdict === 'wrong' ? '✗' : '✓'])
      const title = unlisted(element('p', { className: ['verdict'] }, [sign, ' ', say(page, verdict)]))
      sides.push(element('div', { className: [verdict] }, [title]))
    }
    sides.at(-1)?.children.push(...all(state, [child]))
  }
  return element('div', { className: ['comparison'] }, sides)
}
