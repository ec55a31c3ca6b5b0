import type { Session } from 'node:inspector'
import { createRequire } from 'node:module'

/** The module is loaded only now, since few lessons need it. */
export function connectInspector(): Session {
  const inspector: typeof import('node:inspector') = createRequire(process.execPath)('node:inspector')
  const session = new inspector.Session()
  session.connect()
  return session
}

/** A session in its own thread answers at once. */
export function postNow<Result>(
  session: Session,
  method: string,
  parameters: object,
): { error?: Error | null; result?: Result } {
  let answer = {}
  session.post(method, parameters, (error, result) => {
    answer = { error, result }
  })
  return answer
}
