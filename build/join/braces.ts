// Finds the braces on a page that are no placeholder.
import type { Lesson } from '../lesson/lesson.ts'
import type { Position } from '../lesson/nodes.ts'
import { readPlaceholder } from '../lesson/placeholders.ts'
import { locator } from '../lesson/places.ts'
import { textSource } from '../lesson/text-source.ts'
import { mayHaveMarkup } from '../shared/markup-signs.ts'
import type { Joined } from './joined.ts'
import { isFormula } from './page-nodes.ts'

export interface Braces {
  typed: string
  inside: string
  /** One brace on each side, as in an f-string. */
  isSingle?: boolean
  /** TeX is full of braces and one-letter names. */
  inTex?: boolean
  position?: Position
}

/** `{{#each}}`, `{{/each}}` and their like are a template's own syntax, while `{{/a#b}}` starts with a path. */
const braces = /\{( ?\{)?(?![#>^!%]|\/[^{}#]{0,200}\})((?:(?!\n\n)[^{}]){1,200})\}( ?\})?/y
const unclosedBraces = /\{(\{)(?![#>^!%]|\/[^{}#]{0,200}\})([^{}\s]{1,200})/y

/** All the braces that readers would see. */
export function bracesOf({
  lesson,
  nodes,
  cells,
  quotes,
}: Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'quotes'>): Braces[] {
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
        else if (!quotes.has(part))
          found.push({ ...part, typed: part.value, inside: part.value.slice(2, -2), inTex: true })
      }
    } else if (node.type === 'rawPiece' && node.text.includes('{')) addPiece(node.value)
    else if (node.type === 'text') {
      if (node.data?.typed) addPiece(` ${node.data.typed}`)
      else if (!node.position && !node.data?.whole) addPiece(node.value)
      const typed = typedOf(node)
      if (!typed) continue
      // They may end in a later node, since `{{a*b*c}}` holds emphasis.
      for (const [index, each] of bracesIn(lesson.source, typed.offset, typed.text))
        found.push({ ...each, position: typed.locate(index, each.typed.split('\n', 1)[0] as string) })
    }
  }
  for (const output of cells.flatMap(({ result }) => result?.outputs ?? [])) {
    // One with markup is among the nodes, where its code and formulas are told from its text.
    if ('caption' in output && !mayHaveMarkup(output.caption ?? '')) addPiece(` ${output.caption}`)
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

export function positionOf(typed: string, lesson: Lesson): Position | undefined {
  const offset = lesson.source.indexOf(typed)
  return offset < 0 ? undefined : locator(lesson, undefined, lesson.source)(offset, typed)
}
