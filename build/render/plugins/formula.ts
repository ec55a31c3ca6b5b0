import type { RootContent } from 'hast'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Page } from '../page.ts'
import { valueTex } from '../tex.ts'
import { element, raw } from '../tree.ts'
import { onlyText, type StandIn } from './stand-in.ts'

/**
 * A formula as its TeX, under the class that rehype-katex and rehype-mathjax look for. remark-math's
 * `<code class="language-math">` would be taken by a highlighter.
 */
export function standardFormula(node: RootContent, { lesson }: Page, withdrawn: Set<Diagnostic>): StandIn | undefined {
  const formula = node.data?.formula
  if (node.type !== 'raw' || !formula) return undefined
  const { parts, display, sourceLinks, invalid, references } = formula
  // KaTeX has no `\label`, and numbers by a CSS counter, which skips closed `<details>`.
  if (!invalid && (references.length > 0 || node.value.includes('class="tml-tag"'))) return undefined
  // A reader's Run changes the values, which only Showwork's own markup can follow.
  if (lesson.settings.interactive && parts.some((part) => typeof part !== 'string')) return undefined
  const tex = parts
    .map((part) => (typeof part === 'string' ? part : valueTex(part.text, part.isNumber, part.role)))
    .join('')
  const className = display ? 'math-display' : 'math-inline'
  const { position } = formula.node
  return {
    element: element('span', {}, [{ ...element('span', { className: [className] }, [tex]), position }]),
    finish({ children }) {
      const [only] = children
      const hasItsClass = only?.type === 'element' && String(only.properties.className).includes(className)
      if (hasItsClass && onlyText(only) !== undefined) return node
      // Whether this is valid TeX is now the plugin's to say.
      if (invalid) withdrawn.add(invalid)
      const typeset = element('span', {}, [...children, raw(sourceLinks, '')])
      return { ...typeset, data: { text: node.data?.text } }
    },
  }
}
