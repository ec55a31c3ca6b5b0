import type { InputPlace } from '../../lesson/nodes.ts'
import type { Handler } from '../page.ts'

export const inputPlace: Handler<InputPlace> = (_state, node, { inputs, controls }) => {
  const input = inputs.get(node.key)
  return input?.place === node ? controls?.of(input) : undefined
}
