import { standaloneCode } from '../../notebook/machinery.ts'
import { pack } from '../../notebook/packing.ts'
import { browserParts } from '../../package/entries.ts'
import { browserFile } from '../../package/files.ts'
import { assetFolder } from '../../theme/assets.ts'
import type { SiteFile } from '../../theme/site.ts'

/** Data as a classic script, which unlike JSON a page can load from `file://`. */
export function dataScript(data: unknown): string {
  return `document.currentScript.delivery=()=>JSON.parse(${JSON.stringify(JSON.stringify(data))})\n`
}

/** What all interactive lessons of a site share. A page loads each only when the reader asks for what needs it. */
export function engineFiles(): SiteFile[] {
  const file = (name: string, content: () => string): SiteFile => ({
    path: `${assetFolder}/${name}`,
    key: name,
    content,
  })
  return [
    ...[...Object.keys(browserParts), 'live.css'].map((name) => file(name, () => browserFile(name))),
    file('notebook-kit.js', () => dataScript(pack(standaloneCode('kernel')))),
    file('notebook-drawing.js', () => dataScript(pack(standaloneCode('drawing')))),
  ]
}
