import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { labelFigures, unfilledReader } from './caption-texts.ts'
import { Captions } from './captions.ts'
import { checkFigures } from './figures.ts'
import { valuesOf } from './fill.ts'
import type { Joined } from './joined.ts'
import { layOut } from './layout.ts'
import { type IsFile, Links } from './links.ts'
import { unmarked } from './marks.ts'
import { checkNumberLines } from './number-question.ts'
import { numberPage } from './numbers.ts'
import { isPractice, practiceIds } from './practice.ts'
import { coveredCells } from './predictions.ts'
import type { FindQuoted } from './quoted-lessons.ts'
import { Quoter } from './quoter.ts'
import { keysWithPaths } from './quotes.ts'
import { resolve } from './resolve.ts'
import type { ReadBibliography } from './sources.ts'
import { strayBraces } from './stray-braces.ts'
import { summarise } from './summary.ts'
import { settleValues } from './tex.ts'

/**
 * Gives a lesson its results. It reads no file and changes no argument. The recording may lack cells, and without
 * `findQuoted` the values of other lessons are lacking in the same way.
 */
export async function joinLesson(
  lesson: Lesson,
  recorded: Recording,
  isFile?: IsFile,
  findQuoted?: FindQuoted,
  readBibliography?: ReadBibliography,
): Promise<Joined> {
  const recording = unmarked(recorded)
  const read = await Captions.of(lesson, recording)
  const { listed, definitions, footnotes, cells, visible, anchors, ids, reporter } = layOut(lesson, recording, read)
  const { nodes } = visible
  const values = valuesOf(recording)
  const hasInputs =
    [...values.values()].some(({ control }) => control) || nodes.some(({ type }) => type === 'inputPlace')
  const laidOut = { lesson, nodes, definitions, footnotes, cells, values, captions: read?.phrases ?? new Map() }
  const inputs: Joined['inputs'] = hasInputs
    ? (await import('./inputs.ts')).placeInputs(laidOut, anchors, reporter)
    : new Map()
  const given = { ...laidOut, inputs }
  const keys = keysWithPaths(visible)
  const others = keys.length > 0 ? await import('./quoted-lessons.ts') : undefined
  const sources = await others?.quotedSources(lesson, keys, reporter, findQuoted)
  const quoter = new Quoter(given, reporter, sources)

  // Of two that want one id, the first to claim it keeps it: headings and cells, then inputs, figures and practice.
  const filled = { ...given, ids, ...resolve(given, visible.results, anchors, quoter, reporter) }
  const numbered = numberPage(filled, anchors, reporter)
  const citing = lesson.settings.bibliographies && (await import('./sources.ts'))
  const resolved = {
    ...filled,
    numbered,
    sources: await citing?.citedSources(filled, anchors, reporter, readBibliography),
  }
  await settleValues(resolved)
  await labelFigures(resolved)
  checkFigures(resolved, reporter)
  checkNumberLines(resolved, reporter)
  const covers = coveredCells(listed, cells, reporter)
  for (const [index, cell] of cells.entries()) cell.coveredBy = covers.get(index)
  for (const [block, id] of practiceIds(nodes.filter(isPractice), covers, lesson, anchors)) ids.set(block, id)

  const links = new Links(lesson, isFile)
  return {
    ...resolved,
    unfilledText: await unfilledReader(resolved),
    urls: links.resolveAll(resolved),
    anchorLinks: links.anchors,
    assets: links.assets,
    summary: await summarise(resolved, anchors.all(), links.pages),
    diagnostics: [...reporter.diagnostics, ...(await strayBraces(resolved, isFile))],
  }
}
