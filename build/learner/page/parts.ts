import { loadScript, loadStyles } from '../../theme/client/load.ts'
import { script } from '../../theme/client/site.ts'
import type { Manifest } from '../program.ts'

/** What a script that is loaded on demand puts on its `<script>` element: a function that gives its exports. */
type Part<Exports = unknown> = () => Exports

export interface Parts {
  /** A file in `_showwork/`, which all lessons share. */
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
      loads.get(url.href) ?? fetcher(url).then((event) => (event.target as { delivery?: unknown }).delivery)
    loads.set(url.href, loading)
    loading.catch(() => loads.delete(url.href))
    return loading as Promise<Part<Exports>>
  }
  return {
    shared: (name) => load(new URL(`${name}?${engine}`, script)),
    own: (url) => load(new URL(`${url}?${version}`, location.href)),
  }
}
