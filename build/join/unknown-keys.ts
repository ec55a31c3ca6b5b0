import type { Code } from 'mdast'
import { fenceInfo } from '../lesson/fence-info.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { type Placeholder, walk } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { error, type Note } from '../shared/diagnostic.ts'
import { nearMiss } from '../shared/nearest.ts'
import type { Values } from './fill.ts'
import { suggester } from './suggester.ts'

const notRecorded = (key: string, where = ''): string => `No cell ${where}records \`${key}\`.`

/** Gives a function that reports a placeholder whose key no cell of `lesson` records. It stands in the reporter's lesson. */
export function unknownKeyReporter(lesson: Lesson, values: Values, reporter: Reporter): (node: Placeholder) => void {
  const suggest = suggester(values)
  const isOwn = lesson.file === reporter.file
  let unrun: ReturnType<typeof unrunRecords> | undefined
  function remedyFor(path: string, key: string, typed: string): string {
    const meant = suggest(key)
    if (meant && nearMiss(key, [meant])) return `Did you mean \`{{${path}${meant}}}\`?`
    const start = meant ? `The nearest key is \`${meant}\`. Otherwise record` : 'Record'
    const cell = isOwn ? 'a cell' : 'a cell of that lesson'
    return `${start} it in ${cell} with \`record('${key}', …)\`, or write \`\\${typed}\` to keep the braces.`
  }
  return (node) => {
    // `{{https://a.org/b.md#n}}` reads as the key `https` with a format.
    if (node.spec?.startsWith('//')) return reportUrl(node, reporter)
    unrun ??= unrunRecords(lesson)
    const path = node.key.slice(0, node.key.indexOf('#') + 1)
    const key = node.key.slice(path.length)
    const { remedy = remedyFor(path, key, node.value), notes } = unrun.get(key) ?? {}
    const message = notRecorded(key, isOwn ? '' : `of \`${lesson.file}\` `)
    reporter.diagnostics.push(error('unknown-key', placeOf(reporter, node), message, remedy, notes))
  }
}

function reportUrl(node: Placeholder, reporter: Reporter): void {
  const message = 'This is a URL, but only a lesson of this project can be quoted.'
  const remedy = `Give its path from this lesson's folder, as in \`{{train.md#key}}\`, or write \`\\${node.value}\` to keep the braces.`
  addError(reporter, 'quoted-lesson', node, message, remedy)
}

/** In TeX, `{{a}}` is a placeholder only if `a` was recorded. A misspelt key is an error all the same. */
export function reportMisspeltInTex(node: Placeholder, values: Values, reporter: Reporter): void {
  const longKeys = [...values.keys()].filter(({ length }) => length >= 3)
  const meant = node.key.length > 1 && nearMiss(node.key, longKeys)
  const remedy = `Did you mean \`{{${meant}}}\`? If this is plain TeX, put a space between the braces: \`{ {${node.key}} }\`.`
  if (meant) addError(reporter, 'unknown-key', node, notRecorded(node.key), remedy)
}

/** The keys that the lesson's code seems to record, each with the reason why that call would not have run. */
function unrunRecords(lesson: Lesson): Map<string, { notes: Note[]; remedy: string }> {
  const unrun = new Map<string, { notes: Note[]; remedy: string }>()
  walk(lesson.tree, (node) => {
    const fence = node.type === 'cell' ? lesson.cells[node.index] : node.type === 'code' && node
    if (!fence) return
    const [reason, remedy] = 'code' in fence ? whyNotInCell(fence) : whyNotInCode(fence)
    const code = 'code' in fence ? fence.code : fence.value
    for (const [, callee, key = ''] of code.matchAll(/\b(record|input)\(\s*['"`]([^'"`\n]+)['"`]/g)) {
      const note = { message: `Its \`${callee}\` is in this fence, ${reason}.`, place: placeOf(lesson, node) }
      unrun.set(key.normalize(), { notes: [note], remedy })
    }
  })
  return unrun
}

function whyNotInCell({ exercise, options }: Cell): [reason: string, remedy: string] {
  if (exercise) return ['which belongs to an exercise', 'Record the value in a cell outside the exercise.']
  return options.eval
    ? ['but the call was never reached', 'Make sure that the call runs, and is awaited, before the last cell ends.']
    : ['which does not run because of `eval: false`', 'Remove `//| eval: false`, or record the value in another cell.']
}

function whyNotInCode(node: Code): [reason: string, remedy: string] {
  const verdict = node.data?.verdict
  if (verdict)
    return [`which does not run because it is marked \`${verdict}\``, 'Record the value in a plain `ts` fence.']
  const { language } = fenceInfo(node)
  const reason = language ? `its language is \`${language}\`` : 'it has no language'
  return [`which does not run because ${reason}`, 'Only `ts` fences run. Open this one with ```ts.']
}
