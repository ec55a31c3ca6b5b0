import { EventEmitter, once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { lookup } from 'mrmime'
import { browserFile } from '../package/dist.ts'
import { MissingOutput } from '../pipeline/cache/output-store.ts'
import { addressesOf, isOwnHost } from './hosts.ts'
import { LiveSite, type SiteEvents } from './live-site.ts'
import { additionsTo, blankPage, eventsPath, previewFiles } from './overlay.ts'

interface ServerOptions extends SiteEvents {
  root: string
  /** Another is taken if it is in use. */
  port: number
  /** Unset for loopback only. */
  host?: string
}

/** How long a request waits for a file that may be on its way, and for a page's first results, before it gets what there is. */
const mostWaitMilliseconds = { file: 2000, results: 1000 }
/** A page counts as open for this long after a request, by when its script has connected. */
const openMilliseconds = 3000

/** Serves a project's site from memory, so nothing but the site can be reached. Resolves to its addresses. */
export async function serve(options: ServerOptions): Promise<string[]> {
  const versions = new EventEmitter().setMaxListeners(0)
  const server = createServer((request, response) => {
    respond(request, response).catch((thrown) => {
      options.crashed(thrown)
      response.destroy()
    })
  })
  const host = options.host ?? '127.0.0.1'
  await once(server.listen(options.port, host), 'listening').catch((thrown) => {
    if (thrown.code !== 'EADDRINUSE') throw thrown
    return once(server.listen(0, host), 'listening')
  })
  const site = new LiveSite(options.root, {
    ...options,
    published(siteVersion) {
      versions.emit('version')
      options.published(siteVersion)
    },
  })

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const refuse = (status: number, text: string): unknown =>
      response.writeHead(status, { 'content-type': 'text/plain' }).end(text)
    if (!isOwnHost(request.headers.host, options.host))
      return refuse(403, 'This server does not answer to that name.\n')
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405, 'This server only serves pages.\n')
    const target = targetOf(request.url)
    if (!target) return refuse(400, 'This address is malformed.\n')
    if (target.url.pathname === eventsPath) return announceChanges(target.url.searchParams, request, response)

    await arrivalOf(target.path)
    try {
      return send(target.path, target.url, response)
    } catch (thrown) {
      if (!(thrown instanceof MissingOutput)) throw thrown
      site.discardSavedState()
      return respond(request, response)
    }
  }

  async function arrivalOf(path: string): Promise<void> {
    const start = performance.now()
    const closed = setTimeout(openMilliseconds)
    for (;;) {
      const { siteVersion } = site
      view(path, closed)
      const isMissing = siteVersion.isPartial && !siteVersion.file(path) && !previewFiles.has(path)
      const limit = isMissing
        ? mostWaitMilliseconds.file
        : siteVersion.awaitsFirstRun(path)
          ? mostWaitMilliseconds.results
          : 0
      const left = Math.ceil(start + limit - performance.now())
      if (left <= 0) return
      await once(versions, 'version', { signal: AbortSignal.timeout(left) }).catch(() => {})
    }
  }

  /** Returns false if the page is no lesson's. */
  function view(page: string, closed: Promise<unknown>): boolean {
    const file = site.siteVersion.lesson(page)?.built.file
    if (file) site.view(file, closed)
    return file !== undefined
  }

  function pageAt(path: string): string {
    const { siteVersion } = site
    const isComing = siteVersion.lesson(path) || siteVersion.isPartial
    const file = siteVersion.file(path) ?? (isComing ? undefined : siteVersion.file('404.html'))
    const page =
      file?.content() ?? blankPage(isComing ? 'This page will appear as soon as it builds.' : 'There is no such page.')
    return Buffer.from(page) + additionsTo(path, siteVersion, options.root)
  }

  function send(path: string, url: URL, response: ServerResponse): void {
    const { siteVersion } = site
    const own = previewFiles.get(path)
    const file = own ? { content: () => browserFile(own), origin: undefined } : siteVersion.file(path)
    const near = file ? undefined : ['/index.html', '.html'].find((ending) => siteVersion.file(path + ending))
    if (near) {
      const location = `./${url.pathname.split('/').at(-1)}${near === '.html' ? near : '/'}`
      return void response.writeHead(302, { location }).end()
    }
    const isPage = !file || (path.endsWith('.html') && !file.origin?.endsWith('.html'))
    const type = isPage ? 'text/html' : (lookup(path) ?? 'application/octet-stream')
    const body = isPage ? pageAt(path) : file.content()
    response.writeHead(file ? 200 : siteVersion.lesson(path) ? 500 : 404, {
      'content-type': /^text\/|svg/.test(type) ? `${type}; charset=utf-8` : type,
      'cache-control': file && isVersioned(path, url) ? 'max-age=86400, immutable' : 'no-cache',
      'x-content-type-options': 'nosniff',
      // Other sites may not embed its scripts, some of which hold lessons.
      'cross-origin-resource-policy': 'same-origin',
    })
    response.end(body)
  }

  /** Sends a page whole whenever it differs from the version that the browser has. */
  function announceChanges(query: URLSearchParams, request: IncomingMessage, response: ServerResponse): void {
    const page = query.get('page') ?? ''
    const closed = once(response, 'close')
    let sent = request.headers['last-event-id'] ?? query.get('version')
    let isViewed = false
    function tell(): void {
      const { siteVersion } = site
      if (!isViewed) isViewed = view(page, closed)
      // After a restart, the open page is better than a blank one.
      if (siteVersion.isPartial && !siteVersion.file(page)) return
      const { version } = siteVersion.stateOf(page)
      if (version === sent || response.writableNeedDrain) return
      try {
        response.write(`id: ${version}\ndata: ${JSON.stringify(pageAt(page))}\n\n`)
        sent = version
      } catch (thrown) {
        if (thrown instanceof MissingOutput) site.discardSavedState()
        else options.crashed(thrown)
      }
    }
    response
      .writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' })
      .write('retry: 500\n\n')
    versions.on('version', tell)
    response.on('drain', tell).on('close', () => versions.off('version', tell))
    tell()
  }

  return addressesOf(host, (server.address() as AddressInfo).port)
}

/** The theme's scripts and styles are asked for by their content's digest, so a reload need not ask again. */
function isVersioned(path: string, { search }: URL): boolean {
  return /^_showwork\/[^/]+\.(?:css|js)$/.test(path) && search !== ''
}

function targetOf(address = '/'): { url: URL; path: string } | undefined {
  try {
    const url = new URL(`http://localhost${address}`)
    return { url, path: decodeURIComponent(url.pathname).replace(/\/$/, '/index.html').slice(1) }
  } catch {
    return undefined
  }
}
