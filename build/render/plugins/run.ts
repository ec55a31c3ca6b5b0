// rehype plugins expect the tree that remark-rehype and rehype-raw make: elements throughout, plain code and plain TeX.
// They are given that, and whatever they leave alone is finished afterwards as it would have been without them.
import type { Element, ElementContent, Root, RootContent } from 'hast'
import { raw } from 'hast-util-raw'
import { type PluggableList, type Processor, unified } from 'unified'
import { reporting } from '../../lesson/passes/plugins.ts'
import type { Reporter } from '../../lesson/reporter.ts'
import { type Diagnostic, warning } from '../../shared/diagnostic.ts'
import type { Page } from '../page.ts'
import { standardAlert } from './alert.ts'
import { standardCode } from './code.ts'
import { standardFormula } from './formula.ts'
import type { StandIn } from './stand-in.ts'

const processors = new WeakMap<PluggableList, Processor>()

/** Nodes are followed through the plugins by an index in `data-showwork`, since parsing HTML drops their `data`. */
export async function runPlugins(body: Root, plugins: PluggableList, page: Page, reporter: Reporter): Promise<Root> {
  const { file, vfile } = page.lesson
  const tracked: Partial<StandIn>[] = []
  const trackedAs = ({ properties }: Element): Partial<StandIn> | undefined => tracked[Number(properties?.dataShowwork)]
  /** Diagnostics that no longer hold, since a plugin has taken over what they were about. */
  const withdrawn = new Set<Diagnostic>()
  let [hasResults, foundAny] = [false, false]

  /** A copy of `node` in its standard form. */
  function mark(node: ElementContent): ElementContent {
    const standIn = standardCode(node, page) ?? standardFormula(node, page, withdrawn) ?? standardAlert(node)
    const shown = standIn?.element ?? node
    const track = (): number => tracked.push(standIn ?? { data: node.data }) - 1
    if (shown.type === 'element') {
      const isTracked = standIn || node.data || shown.tagName === 'details'
      const properties = isTracked ? { ...shown.properties, dataShowwork: track() } : shown.properties
      hasResults ||= Boolean(node.data?.fence ?? node.data?.formula)
      return { ...shown, properties, children: shown.children.map(mark) }
    }
    if (shown.type !== 'raw' || shown.data?.authored) return shown
    const value = shown.value.replace(/^<\w+/, (tag) => `${tag} data-showwork="${track()}"`)
    hasResults ||= value !== shown.value
    return { ...shown, value }
  }

  function prepare(parent: Root | Element): void {
    for (const node of parent.children) {
      if (node.type !== 'element') continue
      trackedAs(node)?.prepare?.(node)
      prepare(node)
    }
  }

  function finish(node: RootContent | Root): ElementContent | ElementContent[] {
    // Shiki puts `root` nodes in place of elements.
    if (node.type === 'root') return node.children.flatMap(finish)
    if (node.type !== 'element') return node.type === 'doctype' ? [] : node
    const own = trackedAs(node)
    const { dataShowwork: _, ...properties } = node.properties ?? {}
    // A `<details>` that has lost its index may be a hint, and so stays out of search.
    const data = own?.data ?? (!own && node.tagName === 'details' ? { unlisted: true } : undefined)
    const element: Element = { ...node, properties, data, children: (node.children ?? []).flatMap(finish) }
    foundAny ||= own !== undefined
    return own?.finish?.(element) ?? element
  }

  const given = raw({ ...body, children: (body.children as ElementContent[]).map(mark) }, { file: vfile }) as Root
  prepare(given)
  const result = await reporting('rehypePlugins', vfile, reporter, () => {
    const processor = processors.get(plugins) ?? unified().use(plugins).freeze()
    processors.set(plugins, processor)
    return processor.run(given, vfile) as Promise<Root>
  })
  if (!result) return body
  const children = result.children.flatMap(finish)
  reporter.diagnostics = reporter.diagnostics.filter((each) => !withdrawn.has(each))
  if (hasResults && !foundAny) {
    const message = 'A plugin has removed all the code, formulas and results of this page, or their attributes.'
    const remedy =
      'If it is a sanitiser, remove it from `rehypePlugins`: it cannot tell Showwork’s HTML from a stranger’s.'
    reporter.diagnostics.push(warning('plugin', { file }, message, remedy))
  }
  return { ...result, children }
}
