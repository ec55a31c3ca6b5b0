// Braces that are no placeholder stay as typed. Where they hold one of the lesson's names, the author probably meant one.

import { plainName } from '../lesson/hiding/words.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Position } from '../lesson/nodes.ts'
import { readPlaceholder } from '../lesson/placeholders.ts'
import { locator, placeOf } from '../lesson/places.ts'
import { textSource } from '../lesson/text-source.ts'
import { type Diagnostic, warning } from '../shared/diagnostic.ts'
import type { Joined } from './joined.ts'
import { isFormula } from './page-nodes.ts'

type Results = Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'values'>

interface Braces {
  typed: string
  inside: string
  /** One brace on each side, as in an f-string. */
  isSingle?: boolean
  /** TeX is full of braces and one-letter names. */
  inTex?: boolean
  position?: Position
}

/** `{{#each}}` and its like are a template's own syntax. */
const braces = /\{( ?\{)?(?![#/>^!%])((?:(?!\n\n)[^{}]){1,200})\}( ?\})?/y
const unclosedBraces = /\{(\{)(?![#/>^!%])([^{}\s]{1,200})/y
const variable = /(?<![.\\\p{ID_Continue}$])[\p{ID_Start}_$][\p{ID_Continue}$]*/gu
/** A key with the wrong case, or the wrong mark between its words. */
const looseKey = /^[\p{L}\p{M}\p{N}\s_.-]+$/u
/** Finding a caption in the source takes a search of all of it. */
const mostWarnings = 200

export async function strayBraces(results: Results): Promise<Diagnostic[]> {
  const { lesson, cells, values } = results
  const found = cells.some(({ result }) => result) ? bracesOf(results) : []
  if (found.length === 0) return []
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

/** All the braces that readers would see. */
function bracesOf({ lesson, nodes, cells, values }: Results): Braces[] {
  const found: Braces[] = []
  const typedOf = textSource(lesson)
  /** Text that has been cut at its placeholders has lost its backslashes: what is left of `\{{a}}` starts with `{a`. */
  const addPiece = (text: string, inTex?: boolean): void => {
    for (const [index, each] of bracesIn(text, 0, text)) {
      const isDoubled = each.typed.startsWith('{{')
      if (inTex ? isDoubled && each.typed.endsWith('}') && !each.inside.startsWith(' ') : isDoubled || index > 0)
        found.push({ ...each, inTex })
    }
  }
  for (const node of nodes) {
    if (isFormula(node)) {
      for (const part of node.parts ?? []) {
        if (typeof part === 'string') addPiece(part, true)
        else if (!values.has(part.key))
          found.push({ ...part, typed: part.value, inside: part.value.slice(2, -2), inTex: true })
      }
    } else if (node.type === 'rawPiece' && node.text.includes('{')) addPiece(node.value)
    else if (node.type === 'text') {
      if (!node.position && !node.data?.whole) addPiece(node.value)
      const typed = typedOf(node)
      if (!typed) continue
      // They may end in a later node, since `{{a*b*c}}` holds emphasis.
      for (const [index, each] of bracesIn(lesson.source, typed.offset, typed.text))
        found.push({ ...each, position: typed.locate(index, each.typed.split('\n', 1)[0] as string) })
    }
  }
  for (const output of cells.flatMap(({ result }) => result?.outputs ?? [])) {
    if ('caption' in output) addPiece(` ${output.caption}`)
    if ('alt' in output) addPiece(` ${output.alt}`)
  }
  return found
}

/** Those that open in `part`, which stands at `offset` of `text`, each with its index in `part`. */
function* bracesIn(text: string, offset: number, part: string): Generator<[number, Braces]> {
  let end = 0
  for (const { 0: mark, index } of part.matchAll(/(?:\\\{|&#123;)\{*|\\.|\{/g)) {
    if (mark !== '{' || index < end) continue
    braces.lastIndex = unclosedBraces.lastIndex = offset + index
    const [typed, opening, inside = '', closing] = braces.exec(text) ?? unclosedBraces.exec(text) ?? []
    if (!typed) continue
    end = index + typed.length
    if (!readPlaceholder(typed)) yield [index, { typed, inside, isSingle: !opening && !closing }]
  }
}

function positionOf(typed: string, lesson: Lesson): Position | undefined {
  const offset = lesson.source.indexOf(typed)
  return offset < 0 ? undefined : locator(lesson, undefined, lesson.source)(offset, typed)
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
