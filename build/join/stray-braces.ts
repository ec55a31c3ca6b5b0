// Braces that are no placeholder stay as typed. Where they hold one of the lesson's names, the author probably meant one.

import { plainName } from '../lesson/hiding/words.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { readPlaceholder } from '../lesson/placeholders.ts'
import { placeOf } from '../lesson/places.ts'
import { type Diagnostic, warning } from '../shared/diagnostic.ts'
import { type Braces, bracesOf, positionOf } from './braces.ts'
import type { Joined } from './joined.ts'
import type { IsFile } from './links.ts'

type Results = Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'values' | 'quotes'>

const variable = /(?<![.\\\p{ID_Continue}$])[\p{ID_Start}_$][\p{ID_Continue}$]*/gu
/** A key with the wrong case, or the wrong mark between its words. */
const looseKey = /^[\p{L}\p{M}\p{N}\s_.-]+$/u
/** Finding a caption in the source takes a search of all of it. */
const mostWarnings = 200

export async function strayBraces(results: Results, isFile?: IsFile): Promise<Diagnostic[]> {
  const found = bracesOf(results)
  const suspects = found.filter(({ inside }) => /#|\.md\b/i.test(inside)).slice(0, mostWarnings)
  const misquotes = suspects.length > 0 ? await import('./misquotes.ts') : undefined
  const misquoted = misquotes?.misquotesAmong(suspects, results.lesson, isFile) ?? new Map<Braces, Diagnostic>()
  const rest = found.filter((each) => !misquoted.has(each))
  return [...misquoted.values(), ...(await bracesWithNames(rest, results))]
}

async function bracesWithNames(found: Braces[], { lesson, cells, values }: Results): Promise<Diagnostic[]> {
  if (found.length === 0 || !cells.some(({ result }) => result)) return []
  const spellings = new Map([...values.keys()].map((key) => [plainName(key), key]))
  const mayNameVariable = found.some((each) => variablesIn(each).length > 0)
  const declared = mayNameVariable ? await declaredNames(lesson) : new Set<string>()

  function remedyFor(each: Braces): string | undefined {
    const [name = '', spec = ''] = each.inside.replaceAll('\\_', '_').normalize().split(':')
    const key = each.isSingle || !looseKey.test(name) ? name : spellings.get(plainName(name))
    const meant = `{{${key}${spec.trim() && `:${spec.replaceAll(' ', '')}`}}}`
    const isLongEnough = name.length >= 3 || spec !== '' || !(each.isSingle || each.inTex)
    if (key && values.has(key) && isLongEnough && readPlaceholder(meant)) return `Did you mean \`${meant}\`?`
    if (!variablesIn(each).some((word) => values.has(word) || declared.has(word))) return undefined
    return "Only a recorded key and a format may stand there: `record('key', …)` the value in a cell, and write `{{key}}` or `{{key:.1%}}`."
  }

  const warnings: Diagnostic[] = []
  for (const each of found) {
    const remedy = remedyFor(each)
    if (!remedy) continue
    const { typed, inTex, position = positionOf(typed, lesson) } = each
    const keep = inTex ? 'put a space between them and the name' : 'put a backslash before them'
    const message = `\`${typed.replaceAll('\n', ' ')}\` is not a placeholder, so it is published as it is typed.`
    const place = placeOf(lesson, { position })
    warnings.push(warning('stray-braces', place, message, `${remedy} To keep the braces, ${keep}.`))
    if (warnings.length === mostWarnings) break
  }
  return warnings
}

function variablesIn({ inside, isSingle, inTex }: Braces): string[] {
  const names = isSingle ? [] : (inside.replaceAll('\\_', '_').normalize().match(variable) ?? [])
  return inTex ? names.filter((name) => name.length >= 3) : names
}

async function declaredNames({ cells }: Lesson): Promise<Set<string>> {
  const [{ toJavaScript }, { analyse }] = await Promise.all([
    import('../executor/compile/javascript.ts'),
    import('../executor/compile/analysis/scope.ts'),
  ])
  return new Set(
    cells.flatMap(({ code, run }) => {
      const compiled = run === undefined ? undefined : toJavaScript(code)
      const declarations = compiled && 'tree' in compiled ? analyse(compiled.tree).declarations : []
      return declarations.flatMap(({ names }) => names.map(({ name }) => name))
    }),
  )
}
