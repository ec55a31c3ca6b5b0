import { type PackOptions, type Platform, packOn } from '../../values/pack.ts'
import { namedKeysOf } from './named-keys.ts'

const node: Platform = { namedKeysOf, bufferPrototype: Buffer.prototype }

export const pack = (variables: Record<string, unknown>, options?: PackOptions): ReturnType<typeof packOn> =>
  packOn(node, variables, options)
