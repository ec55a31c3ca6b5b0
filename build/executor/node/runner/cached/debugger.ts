// The state that the language hides, such as a closure's variables and private fields, read through V8's inspector.

import type { Runtime, Session } from 'node:inspector'
import { connectInspector, postNow } from '../inspector.ts'

export interface Internals {
  /** A function's scopes, innermost first and without the global one. They are copies. */
  scopes: Record<string, unknown>[]
  /** Private fields, and slots such as `[[BoundThis]]`. */
  parts: [name: string, value: unknown][]
  /** The path or URL of a function's script. */
  script?: string
}

/** Every object has a prototype, and the others are code. A class's source has its private methods. */
const ignored = /^\[\[(?:Prototype|\w+Location|IsGenerator|PrivateMethods)\]\]$/
const objectGroup = 'showwork'

/** The protocol knows objects by id, so values pass between it and us through this. */
const box: { value?: unknown } = {}
/** By script id. */
const urls = new Map<string, string>()
let connection: { session: Session; boxId?: string } | undefined

function post<Answer>(method: string, parameters: object): Answer {
  const { error, result } = postNow<Answer>(connection?.session as Session, method, parameters)
  if (error) throw error
  return result as Answer
}

function connect(): typeof connection {
  connection = { session: connectInspector() }
  connection.session.on('Debugger.scriptParsed', ({ params }) => urls.set(params.scriptId, params.url))
  Object.defineProperty(globalThis, objectGroup, { value: box, configurable: true })
  connection.boxId = post<Runtime.EvaluateReturnType>('Runtime.evaluate', {
    expression: `this.${objectGroup}`,
  }).result.objectId
  Reflect.deleteProperty(globalThis, objectGroup)
  return connection
}

function callOnBox(functionDeclaration: string, ...values: Runtime.CallArgument[]): Runtime.RemoteObject {
  const parameters = { objectId: (connection ?? connect())?.boxId, functionDeclaration, arguments: values, objectGroup }
  return post<Runtime.CallFunctionOnReturnType>('Runtime.callFunctionOn', parameters).result
}

function fetchValue({ objectId, value, unserializableValue }: Runtime.RemoteObject): unknown {
  callOnBox('function (value) { this.value = value }', { objectId, value, unserializableValue })
  return box.value
}

function urlOf(scriptId: string): string | undefined {
  if (!urls.has(scriptId)) {
    // The debugger announces every script as it is enabled.
    post('Debugger.enable', {})
    post('Debugger.disable', {})
  }
  return urls.get(scriptId)
}

/** For a function it takes up to a millisecond, since V8 copies every variable of its scopes. */
export function internalsOf(object: object): Internals {
  box.value = object
  const { objectId } = callOnBox('function () { return this.value }')
  const { internalProperties = [], privateProperties = [] } = post<
    Record<'internalProperties' | 'privateProperties', Runtime.InternalPropertyDescriptor[] | undefined>
  >('Runtime.getProperties', { objectId, ownProperties: true })
  const internals: Internals = { scopes: [], parts: [] }
  for (const { name, value } of [...internalProperties, ...privateProperties]) {
    if (name === '[[FunctionLocation]]') internals.script = urlOf(value?.value.scriptId)
    if (!value || ignored.test(name)) continue
    const part = fetchValue(value)
    if (name === '[[Scopes]]') {
      internals.scopes = Array.from(part as { object: Record<string, unknown> }[], (scope) => scope.object).slice(0, -1)
    } else if (name === '[[Entries]]' || name === '[[BoundArgs]]') {
      // These lists are made anew at each call, and so are a weak collection's entries.
      const values = Array.from(part as unknown[]).flatMap((item) =>
        name === '[[Entries]]' ? Object.values(item as object) : [item],
      )
      for (const [index, each] of values.entries()) internals.parts.push([`${name}${index}`, each])
    } else internals.parts.push([name, part])
  }
  box.value = undefined
  post('Runtime.releaseObjectGroup', { objectGroup })
  return internals
}
