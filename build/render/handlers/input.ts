import type { State } from 'mdast-util-to-hast'
import type { InputPlace } from '../../lesson/nodes.ts'
import { captionContent, captionProperties } from '../captions.ts'
import type { RenderLabel } from '../controls/index.ts'
import type { Handler, Page } from '../page.ts'
import { element } from '../tree.ts'

export function labelIn(state: State, page: Page): RenderLabel {
  return (typed) => element('bdi', captionProperties(typed, page), captionContent(state, typed, page))
}

export const inputPlace: Handler<InputPlace> = (state, node, page) => {
  const input = page.inputs.get(node.key)
  return input?.place === node ? page.controls?.of(input, labelIn(state, page)) : undefined
}
