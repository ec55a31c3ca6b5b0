import { once } from 'node:events'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { LiveSite } from './live-site.ts'
import { servedPage } from './overlay.ts'

/** Answers an `EventSource`: it sends a page whole whenever that differs from the version which the browser has. */
export function sendPageVersions(
  site: LiveSite,
  query: URLSearchParams,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  const page = query.get('page') ?? ''
  const closed = once(response, 'close')
  let sent = request.headers['last-event-id'] ?? query.get('version')
  let isViewed = false

  function tell(): void {
    const { siteVersion } = site
    if (!isViewed) isViewed = site.view(page, closed)
    // After a restart, the open page is better than a blank one.
    if (siteVersion.isPartial && !siteVersion.file(page) && siteVersion.isComing(page)) return
    const { version } = siteVersion.stateOf(page)
    if (version === sent || response.writableNeedDrain) return
    try {
      response.write(`id: ${version}\ndata: ${JSON.stringify(servedPage(page, siteVersion, site.root))}\n\n`)
      sent = version
    } catch (thrown) {
      site.recover(thrown)
    }
  }

  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).write('retry: 500\n\n')
  site.versions.on('version', tell)
  response.on('drain', tell).on('close', () => site.versions.off('version', tell))
  tell()
}
