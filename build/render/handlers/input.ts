import type { InputPlace } from '../../lesson/nodes.ts'
import type { Handler } from '../page.ts'
import { element } from '../tree.ts'

export const inputPlace: Handler<InputPlace> = (_state, node, page) => {
  const input = page.inputs.get(node.key)
  return input?.place === node ? element('div', { className: ['input'], id: input.id }) : undefined
}
