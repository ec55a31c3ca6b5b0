import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Reporter } from '../lesson/reporter.ts'
import { uncitedWarnings, visibleAmong, withResults } from './cells.ts'
import { checkFigures } from './figures.ts'
import { valuesOf } from './fill.ts'
import { claimIds, Ids } from './ids.ts'
import type { Joined } from './joined.ts'
import { type IsFile, Links } from './links.ts'
import { pageNodes } from './page-nodes.ts'
import { isPractice, practiceIds } from './practice.ts'
import { coveredCells } from './predictions.ts'
import { resolve } from './resolve.ts'
import { strayBraces } from './stray-braces.ts'
import { summarise } from './summary.ts'

/** Gives a lesson its results. It reads no file and changes no argument. The recording may lack cells. */
export async function joinLesson(lesson: Lesson, recording: Recording, isFile?: IsFile): Promise<Joined> {
  const { nodes: listed, definitions, footnotes, uncitedCells } = pageNodes(lesson)
  const cells = withResults(lesson, recording)
  const reporter: Reporter = { ...lesson, diagnostics: uncitedWarnings(cells, uncitedCells) }
  const visible = visibleAmong(listed, cells, recording)
  const { nodes } = visible
  const given = { lesson, nodes, definitions, footnotes, cells, values: valuesOf(recording) }

  // Of two that want one id, the first to claim it keeps it: headings and cells, then figures, then practice.
  const anchors = new Ids()
  const ids = claimIds(visible, lesson.title, anchors, reporter)
  const resolved = { ...given, ids, ...resolve(given, visible.results, anchors, reporter) }
  checkFigures(resolved, reporter)
  const covers = coveredCells(listed, cells, reporter)
  for (const [index, cell] of cells.entries()) cell.coveredBy = covers.get(index)
  for (const [block, id] of practiceIds(nodes.filter(isPractice), covers, lesson, anchors)) ids.set(block, id)

  const links = new Links(lesson, isFile)
  return {
    ...resolved,
    urls: links.resolveAll(resolved),
    anchorLinks: links.anchors,
    assets: links.assets,
    summary: await summarise(resolved, anchors.all(), links.pages),
    diagnostics: [...reporter.diagnostics, ...(await strayBraces(resolved))],
  }
}
