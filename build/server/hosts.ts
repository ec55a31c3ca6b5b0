import { isIP } from 'node:net'
import { hostname, networkInterfaces } from 'node:os'

/**
 * Whether a request's `Host` header is one by which this server is meant to be reached. Any other name may come from
 * DNS rebinding. `exposedAs` is the address given with `--host`.
 */
export function isOwnHost(header: string | undefined, exposedAs: string | undefined): boolean {
  const [, bracketed, plain] = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/i.exec(header ?? '') ?? []
  const name = (bracketed ?? plain)?.toLowerCase()
  if (!name) return false
  if (['localhost', '127.0.0.1', '::1'].includes(name) || name.endsWith('.localhost')) return true
  if (exposedAs === undefined) return false
  const machine = hostname().toLowerCase()
  return isIP(name) > 0 || [exposedAs.toLowerCase(), machine, `${machine}.local`].includes(name)
}

/** The addresses to print for a server that listens on `host`. */
export function addressesOf(host: string, port: number): string[] {
  const outside = Object.values(networkInterfaces()).flatMap((entries = []) =>
    entries.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address),
  )
  const names = host === '0.0.0.0' ? ['127.0.0.1', ...outside] : [isIP(host) === 6 ? `[${host}]` : host]
  return names.map((name) => `http://${name}:${port}/`)
}
