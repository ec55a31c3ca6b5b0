// rehype plugins expect the tree that remark-rehype and rehype-raw make: elements throughout, plain code and plain TeX.
// They are given that, and whatever they leave alone is finished afterwards as it would have been without them.
import type { Element, ElementContent, Root, RootContent } from 'hast'
import { raw } from 'hast-util-raw'
import { type PluggableList, type Processor, unified } from 'unified'
import { reporting } from '../../lesson/passes/plugins.ts'
import type { Reading } from '../../lesson/reading.ts'
import { type Diagnostic, warning } from '../../shared/diagnostic.ts'
import type { Page } from '../page.ts'
import { standardAlert } from './alert.ts'
import { standardCode } from './code.ts'
import { standardFormula } from './formula.ts'
import type { StandIn } from './stand-in.ts'

const processors = new WeakMap<PluggableList, Processor>()

export async function runPlugins(body: Root, plugins: PluggableList, page: Page, reading: Reading): Promise<Root> {
  const { lesson } = page
  const tracker = new Tracker(page)
  const given = raw(
    { ...body, children: body.children.map((node) => tracker.mark(node as ElementContent)) },
    { file: lesson.vfile },
  ) as Root
  tracker.prepare(given)
  const result = await reporting('rehypePlugins', lesson.vfile, reading, () => {
    const processor = processors.get(plugins) ?? unified().use(plugins).freeze()
    processors.set(plugins, processor)
    return processor.run(given, lesson.vfile) as Promise<Root>
  })
  if (!result) return body
  const children = tracker.finish(result.children)
  reading.diagnostics = reading.diagnostics.filter((each) => !tracker.withdrawn.has(each))
  if (tracker.lostAll) {
    const message = 'A plugin has removed all the code, formulas and results of this page, or their attributes.'
    const remedy =
      'If it is a sanitiser, remove it from `rehypePlugins`: it cannot tell Showwork’s HTML from a stranger’s.'
    reading.diagnostics.push(warning('plugin', { file: lesson.file }, message, remedy))
  }
  return { ...result, children }
}

/** Follows nodes through the plugins by an index in `data-showwork`, since parsing HTML drops their `data`. */
class Tracker {
  /** Diagnostics that no longer hold, since a plugin has taken over what they were about. */
  readonly withdrawn = new Set<Diagnostic>()
  readonly #tracked: Partial<StandIn>[] = []
  readonly #page: Page
  #hasResults = false
  #foundAny = false

  constructor(page: Page) {
    this.#page = page
  }

  get lostAll(): boolean {
    return this.#hasResults && !this.#foundAny
  }

  /** A copy of `node` in its standard form. */
  mark(node: ElementContent): ElementContent {
    const standIn =
      standardCode(node, this.#page) ?? standardFormula(node, this.#page, this.withdrawn) ?? standardAlert(node)
    const shown = standIn?.element ?? node
    const track = (): number => this.#tracked.push(standIn ?? { data: node.data }) - 1
    if (shown.type === 'element') {
      const isTracked = standIn || node.data || shown.tagName === 'details'
      const properties = isTracked ? { ...shown.properties, dataShowwork: track() } : shown.properties
      this.#hasResults ||= Boolean(node.data?.fence ?? node.data?.formula)
      return { ...shown, properties, children: shown.children.map((child) => this.mark(child)) }
    }
    if (shown.type !== 'raw' || shown.data?.authored) return shown
    const value = shown.value.replace(/^<\w+/, (tag) => `${tag} data-showwork="${track()}"`)
    this.#hasResults ||= value !== shown.value
    return { ...shown, value }
  }

  prepare(parent: Root | Element): void {
    for (const node of parent.children) {
      if (node.type !== 'element') continue
      this.#trackedAs(node)?.prepare?.(node)
      this.prepare(node)
    }
  }

  finish(nodes: (RootContent | Root)[]): ElementContent[] {
    return nodes.flatMap((node): ElementContent | ElementContent[] => {
      // Shiki puts `root` nodes in place of elements.
      if (node.type === 'root') return this.finish(node.children)
      if (node.type !== 'element') return node.type === 'doctype' ? [] : node
      const tracked = this.#trackedAs(node)
      const { dataShowwork: _, ...properties } = node.properties ?? {}
      // A `<details>` that has lost its index may be a hint, and so stays out of search.
      const data = tracked?.data ?? (!tracked && node.tagName === 'details' ? { unlisted: true } : undefined)
      const element: Element = { ...node, properties, data, children: this.finish(node.children ?? []) }
      this.#foundAny ||= tracked !== undefined
      return tracked?.finish?.(element) ?? element
    })
  }

  #trackedAs({ properties }: Element): Partial<StandIn> | undefined {
    return this.#tracked[Number(properties?.dataShowwork)]
  }
}
