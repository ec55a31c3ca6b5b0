import type { Element, ElementContent } from 'hast'
import type { Code, List } from 'mdast'
import { noteMarker } from '../../lesson/code-notes.ts'
import { fenceInfo } from '../../lesson/fence-info.ts'
import type { Comparison } from '../../lesson/nodes.ts'
import { escapeHtml } from '../../shared/escape.ts'
import { interfaceHtml } from '../../strings/variants.ts'
import { highlight } from '../highlight/highlighter.ts'
import { all, type Handler, type Page, say } from '../page.ts'
import { element, type Fence, raw, unlisted } from '../tree.ts'

/** Its number is CSS generated content, so that copied code does not hold it. */
export function codeMarker(n: string, { lesson }: Page): string {
  const marker = (label: string): string =>
    `<span class="code-marker" data-note="${n}" role="img" aria-label="${escapeHtml(label)}"></span>`
  return interfaceHtml(lesson.settings, 'codeNote', { n }, marker)
}

export function highlighted({ code, language, annotated }: Fence, page: Page): ElementContent {
  const grammar = page.grammars.get(language)
  if (!annotated) return raw(highlight(code, grammar), code)
  const marks = code.split('\n').map((line) => ({ line, mark: noteMarker.exec(line) }))
  const shown = marks.map(({ line, mark }) => (mark ? line.slice(0, mark.index).trimEnd() : line)).join('\n')
  const markers = marks.map(({ mark }) => (mark?.[1] ? codeMarker(mark[1], page) : ''))
  const lines = highlight(shown, grammar).split('\n')
  return raw(lines.map((line, index) => line + markers[index]).join('\n'), shown)
}

/** `adapt` may change the `code` element. */
export function codeBlock(fence: Fence, page: Page, adapt = (code: Element): Element => code): Element {
  const className = fence.language ? [`language-${fence.language}`] : undefined
  const pre = element('pre', { tabIndex: 0 }, [adapt(element('code', { className }, [highlighted(fence, page)]))])
  return { ...element('div', { className: ['code'] }, [pre]), data: { fence } }
}

export const code: Handler<Code> = (state, node, page) => {
  const { value, meta, data } = node
  // A browser shows no line after the last line break, so a last line that is blank needs one more.
  const code = value.endsWith('\n') ? `${value}\n` : value
  const fence = { code, language: fenceInfo(node).language, meta, annotated: data?.annotated ?? false }
  const block = codeBlock(fence, page, (inner) => state.applyData(node, inner))
  // A remark plugin has rendered it already.
  return data?.hName || data?.hChildren ? { ...block, data: undefined } : block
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
