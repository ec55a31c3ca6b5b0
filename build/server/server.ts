import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { lookup } from 'mrmime'
import { browserFile } from '../package/dist.ts'
import { MissingOutput } from '../pipeline/cache/output-store.ts'
import { addressesOf, isOwnHost } from './hosts.ts'
import { LiveSite, type SiteEvents } from './live-site.ts'
import { eventsPath, previewFiles, servedPage } from './overlay.ts'
import { sendPageVersions } from './page-events.ts'
import type { SiteVersion } from './site-version.ts'

interface ServerOptions extends SiteEvents {
  root: string
  /** Another is taken if it is in use. */
  port: number
  /** Unset for loopback only. */
  host?: string
}

/** A page counts as open for this long after a request, by when its script has connected. */
const openMilliseconds = 3000

/** Serves a project's site from memory, so nothing but the site can be reached. Resolves to its addresses. */
export async function serve(options: ServerOptions): Promise<string[]> {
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
  const site = new LiveSite(options.root, options)

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const refuse = (status: number, text: string): unknown =>
      response.writeHead(status, { 'content-type': 'text/plain' }).end(text)
    if (!isOwnHost(request.headers.host, options.host))
      return refuse(403, 'This server does not answer to that name.\n')
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405, 'This server only serves pages.\n')
    const target = targetOf(request.url)
    if (!target) return refuse(400, 'This address is malformed.\n')
    if (target.url.pathname === eventsPath) return sendPageVersions(site, target.url.searchParams, request, response)

    await arrivalOf(target.path)
    try {
      return send(target.path, target.url, response)
    } catch (thrown) {
      if (!(thrown instanceof MissingOutput)) throw thrown
      site.recover(thrown)
      return respond(request, response)
    }
  }

  async function arrivalOf(path: string): Promise<void> {
    const start = performance.now()
    const closed = setTimeout(openMilliseconds)
    for (;;) {
      site.view(path, closed)
      const left = Math.ceil(start + mostWaitFor(path, site.siteVersion) - performance.now())
      if (left <= 0) return
      await once(site.versions, 'version', { signal: AbortSignal.timeout(left) }).catch(() => {})
    }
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
    const body = isPage ? servedPage(path, siteVersion, options.root) : file.content()
    response.writeHead(file ? 200 : siteVersion.lesson(path) ? 500 : 404, {
      'content-type': /^text\/|svg/.test(type) ? `${type}; charset=utf-8` : type,
      'cache-control': file && isVersioned(path, url) ? 'max-age=86400, immutable' : 'no-cache',
      'x-content-type-options': 'nosniff',
      // Other sites may not embed its scripts, some of which hold lessons.
      'cross-origin-resource-policy': 'same-origin',
    })
    response.end(body)
  }

  return addressesOf(host, (server.address() as AddressInfo).port)
}

/** How many milliseconds a request waits for lessons that are being built, before it gets what there is. */
function mostWaitFor(path: string, siteVersion: SiteVersion): number {
  if (siteVersion.isPartial && !siteVersion.file(path) && !previewFiles.has(path)) return 2000
  return siteVersion.isPremature(path) ? 1000 : 0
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
