import type { Node, RootContent } from 'mdast'
import { splitSentences } from '../shared/sentences.ts'
import { pieceFinder } from './caption-places.ts'
import { captionReader } from './captions.ts'
import { showsCode, showsOutput } from './cell-options.ts'
import type { Cell, Lesson } from './lesson.ts'
import { type Placeholder, walk } from './nodes.ts'
import { cellPhrase, firstPlaceholder } from './placeholders.ts'

export type SentencePart = string | Placeholder

/** A piece of prose that shows at least one value. */
export interface Sentence {
  /** Plain text and placeholders. Math is TeX between `$`, where a key that was never recorded stands for `{{key}}`. */
  parts: SentencePart[]
  lang: string
  /** That of its first placeholder. */
  line: number
}

/** Plain text, or the parts of a value, code or formula, inside which no sentence ends. */
type Unit = string | SentencePart[]

const phrases = new Set(['paragraph', 'heading', 'defListTerm', 'tableRow', 'math', 'rawHtml', 'leafDirective'])
const blockTag = /<\/?(?:p|div|li|tr|d[td]|h[1-6]|summary|(?:fig)?caption|blockquote)\b/i

/**
 * The sentences that use a placeholder, in the order of the page. A heading, a table's row and a formula are one each.
 * `captions` are the Markdown that cells gave their figures and tables, and `alts` the plain texts. Both are searched too.
 */
export async function sentencesOf(lesson: Lesson, captions: string[] = [], alts: string[] = []): Promise<Sentence[]> {
  const sentences: Sentence[] = []
  const add = (node: RootContent, lang: string): void => {
    const own = node.data?.translation ?? lang
    const versions = 'children' in node ? node.children.filter(({ type }) => type === 'version') : []
    for (const version of versions) add(version, own)
    if (versions.length > 0) return
    const units = unitsOf(node)
    if (!units.flat().some((piece) => typeof piece !== 'string')) return
    const isWhole = node.type === 'heading' || node.type === 'tableRow'
    for (const each of isWhole ? [units] : splitSentences(units, own)) sentences.push(...sentenceOf(each.flat(), own))
  }
  const visit = (parent: { children: RootContent[] }, lang: string): void => {
    for (const node of parent.children) {
      const cell = node.type === 'cell' ? lesson.cells[node.index] : undefined
      if (phrases.has(node.type)) add(node, lang)
      else if (cell && (cell.exercise?.role === 'check' || !(showsCode(cell) || showsOutput(cell)))) continue
      else if ('children' in node) visit(node, node.data?.translation ?? lang)
    }
  }
  const { lang } = lesson.settings
  add(lesson.title, lang)
  add({ type: 'paragraph', children: lesson.description ?? [] }, lang)
  visit(lesson.tree, lang)
  const marked = new Set(captions)
  const read = await captionReader(captions, lesson.tree, lesson.settings)
  for (const text of new Set([...captions, ...alts])) {
    const typed = firstPlaceholder(text)?.value
    if (typed === undefined) continue
    const cellWith = (words: string): Cell | undefined => lesson.cells.find(({ code }) => code.includes(words))
    const cell = cellWith(text) ?? cellWith(typed) ?? lesson.cells[0]
    if (!cell) continue
    const find = pieceFinder(text, { cell, callee: 'figure' }, lesson)
    const children = marked.has(text)
      ? read(text, find, { ...lesson, diagnostics: [] })
      : cellPhrase(text, lesson, cell)
    add({ type: 'paragraph', children }, lang)
  }
  return sentences.sort((a, b) => a.line - b.line)
}

function unitsOf(phrase: RootContent): Unit[] {
  const units: Unit[] = []
  let cells = 0
  walk(phrase, (node) => {
    if (node.type === 'placeholder') units.push([node])
    else if (node.type === 'inlineCode') units.push([node.value])
    else if (node.type === 'math' || node.type === 'inlineMath') units.push(['$', ...(node.parts ?? []), '$'])
    else if (node.type === 'image' || node.type === 'imageReference') {
      units.push(...unitsOf({ type: 'paragraph', children: node.data?.alt ?? [] }))
    } else units.push(node.type === 'tableCell' && cells++ > 0 ? ' | ' : textOf(node))
  })
  return units
}

function textOf(node: Node & { value?: string; text?: string }): string {
  // A block of raw HTML ends a sentence.
  if (node.type === 'rawPiece' && node.text === ' ' && blockTag.test(node.value ?? '')) return '\u2029'
  return node.type === 'break' ? ' ' : node.type === 'rawUrl' ? '' : (node.text ?? node.value ?? '')
}

function sentenceOf(pieces: SentencePart[], lang: string): Sentence[] {
  const first = pieces.find((piece) => typeof piece !== 'string')
  if (!first) return []
  const joined: SentencePart[] = ['']
  for (const piece of pieces) {
    if (typeof piece === 'string') joined.push(`${joined.pop()}${piece}`.replace(/\s+/g, ' '))
    else joined.push(piece, '')
  }
  joined[0] = String(joined[0]).trimStart()
  joined.push(String(joined.pop()).trimEnd())
  return [{ parts: joined.filter((part) => part !== ''), lang, line: first.position?.start.line ?? 1 }]
}
