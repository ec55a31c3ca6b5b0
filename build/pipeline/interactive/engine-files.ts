import { browserFile, noticeFiles } from '../../package/dist.ts'
import { browserParts, libraryParts, notebookParts } from '../../package/entries.ts'
import { assetFolder } from '../../theme/assets.ts'
import type { SiteFile } from '../../theme/site.ts'

/** What all interactive lessons of a site share. A page loads each only when the reader asks for what needs it. */
export function engineFiles(): SiteFile[] {
  return [
    ...Object.keys({ ...browserParts, ...libraryParts, ...notebookParts }),
    'live.css',
    'inputs.css',
    noticeFiles.interactive,
  ].map((name) => ({
    path: `${assetFolder}/${name}`,
    key: name,
    content: () => browserFile(name),
  }))
}
