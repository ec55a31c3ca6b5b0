import { type DefaultTreeAdapterMap, defaultTreeAdapter, html, Parser, type Token } from 'parse5'

type Element = DefaultTreeAdapterMap['element']

/** parse5 gives a start tag, its element and its clones the same `attrs` array, so that identifies them. */
export type ElementId = Token.Attribute[]

export interface Step {
  token: Token.TagToken | Token.CommentToken | Token.DoctypeToken
  /** The elements that it ends, from the inside out. */
  ended: Element[]
}

interface Trace {
  steps: Step[]
  /** A tag that the parser ignores has no element. */
  elements: Map<ElementId, Element>
  /** The elements that took content, unlike `<img>`. */
  opened: Set<ElementId>
  stillOpen: Set<ElementId>
}

/** What parse5 does with each tag of `text`, inside a `div`. Its tree alone would not show what it ignores. */
export function traceHtml(text: string): Trace {
  const trace: Trace = { steps: [], elements: new Map(), opened: new Set(), stillOpen: new Set() }
  const parser = TracingParser.getFragmentParser(defaultTreeAdapter.createElement('div', html.NS.HTML, []), {
    sourceCodeLocationInfo: true,
    scriptingEnabled: false,
    treeAdapter: {
      ...defaultTreeAdapter,
      createElement(name, namespace, attributes) {
        const element = defaultTreeAdapter.createElement(name, namespace, attributes)
        trace.elements.set(attributes, element)
        return element
      },
      onItemPush({ attrs }) {
        trace.opened.add(attrs)
        trace.stillOpen.add(attrs)
      },
      onItemPop(element) {
        trace.stillOpen.delete(element.attrs)
        trace.steps.at(-1)?.ended.push(element)
      },
    },
  }) as TracingParser
  parser.steps = trace.steps
  parser.tokenizer.write(text, false)
  return trace
}

class TracingParser extends Parser<DefaultTreeAdapterMap> {
  steps: Step[] = []

  override onStartTag(token: Token.TagToken): void {
    this.steps.push({ token, ended: [] })
    super.onStartTag(token)
  }

  override onEndTag(token: Token.TagToken): void {
    // The parser may go through one end tag twice.
    if (this.steps.at(-1)?.token !== token) this.steps.push({ token, ended: [] })
    super.onEndTag(token)
  }

  override onComment(token: Token.CommentToken): void {
    this.steps.push({ token, ended: [] })
  }

  override onDoctype(token: Token.DoctypeToken): void {
    this.steps.push({ token, ended: [] })
  }
}
