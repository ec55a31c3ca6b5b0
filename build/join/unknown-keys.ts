import type { Lesson } from '../lesson/lesson.ts'
import { namedCalls } from '../lesson/named-calls.ts'
import type { Placeholder } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { error } from '../shared/diagnostic.ts'
import { nearMiss } from '../shared/nearest.ts'
import type { Values } from './fill.ts'
import { suggester } from './suggester.ts'
import { unrunCalls } from './unrun-calls.ts'

const notRecorded = (key: string, where = ''): string => `No cell ${where}records \`${key}\`.`

/** Gives a function that reports a placeholder whose key no cell of `lesson` records. It stands in the reporter's lesson. */
export function unknownKeyReporter(lesson: Lesson, values: Values, reporter: Reporter): (node: Placeholder) => void {
  const suggest = suggester(values)
  const isOwn = lesson.file === reporter.file
  let unrun: ReturnType<typeof unrunCalls> | undefined
  function remedyFor(path: string, key: string, typed: string): string {
    const written = isOwn ? [] : (lesson.withSolutions?.cells ?? [])
    if (written.some(({ solution, code }) => solution && namedCalls(code).some(({ name }) => name === key)))
      return 'It is recorded in a solution, which is withheld. Move that call out, or quote it after the release.'
    const meant = suggest(key)
    if (meant && nearMiss(key, [meant])) return `Did you mean \`{{${path}${meant}}}\`?`
    const start = meant ? `The nearest key is \`${meant}\`. Otherwise record` : 'Record'
    const cell = isOwn ? 'a cell' : 'a cell of that lesson'
    return `${start} it in ${cell} with \`record('${key}', …)\`, or write \`\\${typed}\` to keep the braces.`
  }
  return (node) => {
    // `{{https://a.org/b.md#n}}` reads as the key `https` with a format.
    if (node.spec?.startsWith('//')) return reportUrl(node, reporter)
    unrun ??= unrunCalls(lesson)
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
