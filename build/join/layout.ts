import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Reporter } from '../lesson/reporter.ts'
import type { Captions } from './captions.ts'
import { uncitedWarnings, type Visible, visibleAmong, withResults } from './cells.ts'
import { claimIds, Ids } from './ids.ts'
import type { Joined } from './joined.ts'
import { pageNodes } from './page-nodes.ts'

export interface Layout extends Pick<Joined, 'definitions' | 'footnotes' | 'cells' | 'ids'> {
  /** With the nodes of cells that show nothing. */
  listed: Joined['nodes']
  visible: Visible
  /** The ids that are taken so far. */
  anchors: Ids
  reporter: Reporter
}

/** What is on a lesson's page, and the ids of its headings and cells. It needs no other lesson, so two can quote each other. */
export function layOut(lesson: Lesson, recording: Recording, captions?: Captions): Layout {
  const { nodes: listed, definitions, footnotes, uncitedCells } = pageNodes(lesson, captions)
  const cells = withResults(lesson, recording)
  const reporter: Reporter = {
    ...lesson,
    diagnostics: [...uncitedWarnings(cells, uncitedCells), ...(captions?.reporter.diagnostics ?? [])],
  }
  const visible = visibleAmong(listed, cells, recording)
  const anchors = new Ids()
  const ids = claimIds(visible, lesson.title, anchors, reporter)
  return { listed, definitions, footnotes, cells, visible, anchors, ids, reporter }
}
