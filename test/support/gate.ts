import { EventEmitter, once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'

/** Lets a test hold a running lesson at a line of its choice. It uses no file, so it adds nothing to the lesson's inputs. */
export async function openGate() {
  const [arrivals, held, passed] = [new EventEmitter(), new Map(), new Set()]
  const server = createServer(({ url }, response) => {
    if (passed.has(url)) return response.end()
    held.set(url, response)
    arrivals.emit(url)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return {
    /** A statement for a cell. */
    stop: (name) => `void (await fetch('http://127.0.0.1:${server.address().port}/${name}'))`,
    /** Does `work` while a lesson waits at the stop, which is open from then on. */
    async during(name, work) {
      if (!held.has(`/${name}`)) await once(arrivals, `/${name}`)
      await work()
      passed.add(`/${name}`)
      held.get(`/${name}`).end()
    },
  }
}
