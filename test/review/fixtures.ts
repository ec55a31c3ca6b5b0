import { compareSnapshots } from '../../build/snapshot/compare.ts'
import { figure, filesOf, printed, table, value } from '../snapshot/fixtures.ts'

export const reportOf = (before, after) => ({
  ref: 'main',
  commit: '12ab',
  outdated: { stale: [], unknown: [] },
  lessons: compareSnapshots(before, after),
})

/** A report that has `text` wherever a lesson's author can put text. */
export function reportWith(text) {
  const outputs = [printed(text), table(text, [text], [text]), figure('f', 2, text)]
  const report = reportOf(
    filesOf([{ values: [value('v', 'old')], outputs: [figure('f')] }], { id: text }),
    filesOf([{ values: [value('v', text)], claims: [text], outputs }], { id: text }),
  )
  report.lessons[0].sentences.push({
    file: text,
    line: 1,
    parts: [text, { key: 'v', before: 'old', after: text }, text],
  })
  return { ...report, outdated: { stale: [text], unknown: [] } }
}
