import { EventEmitter, once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { lookup } from 'mrmime'
import { MissingOutput } from '../pipeline/cache/output-store.ts'
import { addressesOf, isOwnHost } from './hosts.ts'
import { LiveSite, type SiteEvents } from './live-site.ts'
import { additionsTo, blankPage, eventsPath } from './overlay.ts'

interface ServerOptions extends SiteEvents {
  root: string
  /** Another is taken if it is in use. */
  port: number
  /** Unset for loopback only. */
  host?: string
}

/** How long a request waits for lessons that are being built, before it gets what there is. */
const mostWaitMilliseconds = 2000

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
    if (target.url.pathname === eventsPath) return announceChanges(target.url.searchParams, response)

    const signal = AbortSignal.timeout(mostWaitMilliseconds)
    const isAwaited = (): boolean =>
      site.siteVersion.isPartial && (!site.siteVersion.file(target.path) || target.path.endsWith('index.html'))
    while (isAwaited() && !signal.aborted) await once(versions, 'version', { signal }).catch(() => {})
    try {
      return send(target.path, target.url, response)
    } catch (thrown) {
      if (!(thrown instanceof MissingOutput)) throw thrown
      site.discardSavedState()
      return respond(request, response)
    }
  }

  function send(path: string, url: URL, response: ServerResponse): void {
    const { siteVersion } = site
    const file = siteVersion.file(path)
    const near = file ? undefined : ['/index.html', '.html'].find((ending) => siteVersion.file(path + ending))
    if (near) {
      const location = `./${url.pathname.split('/').at(-1)}${near === '.html' ? near : '/'}`
      return void response.writeHead(302, { location }).end()
    }
    const isPage = !file || (path.endsWith('.html') && !file.origin?.endsWith('.html'))
    const type = isPage ? 'text/html' : (lookup(path) ?? 'application/octet-stream')
    const isBroken = !file && siteVersion.isLesson(path)
    const fallback = (): string | Uint8Array =>
      isBroken || siteVersion.isPartial
        ? blankPage('This page will appear as soon as it builds.')
        : (siteVersion.file('404.html')?.content() ?? blankPage('There is no such page.'))
    const body = [file?.content() ?? fallback(), isPage ? additionsTo(path, siteVersion, options.root) : '']
    response.writeHead(file ? 200 : isBroken ? 500 : 404, {
      'content-type': /^text\/|svg/.test(type) ? `${type}; charset=utf-8` : type,
      'cache-control': file && isVersioned(path, url) ? 'max-age=86400, immutable' : 'no-cache',
      'x-content-type-options': 'nosniff',
      // Other sites may not embed its scripts, some of which hold lessons.
      'cross-origin-resource-policy': 'same-origin',
    })
    response.end(Buffer.concat(body.map((part) => Buffer.from(part))))
  }

  function announceChanges(query: URLSearchParams, response: ServerResponse): void {
    const tell = (): void => {
      if (site.siteVersion.versionOf(query.get('page') ?? '') !== query.get('version'))
        response.write('data: changed\n\n')
    }
    response
      .writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' })
      .write('retry: 500\n\n')
    versions.on('version', tell)
    response.on('close', () => versions.off('version', tell))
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
