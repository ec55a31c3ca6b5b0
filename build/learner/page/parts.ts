import { loadScript } from '../../theme/client/load-script.ts'
import { loadStyles } from '../../theme/client/load-styles.ts'
import { script } from '../../theme/client/site.ts'
import type { Manifest } from '../program.ts'

/** What a script of `browserParts` leaves: a function that gives its exports. */
export type Part<Exports = unknown> = () => Exports

export interface Parts {
  /** A file of the engine. */
  shared<Exports>(name: string): Promise<Part<Exports>>
  /** A file of the lesson's own. */
  own<Exports>(url: string): Promise<Part<Exports>>
}

/** Loads each file once. One that failed is tried again when next asked for. */
export function partsOf({ engine, version }: Manifest): Parts {
  const loads = new Map<string, Promise<unknown>>()
  function load<Exports>(url: URL): Promise<Part<Exports>> {
    const fetcher = url.pathname.endsWith('.css') ? loadStyles : loadScript
    const loading =
      loads.get(url.href) ?? fetcher(url).then((event) => (event as { target: { delivery: unknown } }).target.delivery)
    loads.set(url.href, loading)
    loading.catch(() => loads.delete(url.href))
    return loading as Promise<Part<Exports>>
  }
  return {
    shared: (name) => load(new URL(`${name}?${engine}`, script)),
    own: (url) => load(new URL(`${url}?${version}`, location.href)),
  }
}
