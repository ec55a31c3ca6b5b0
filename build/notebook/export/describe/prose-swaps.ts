// Showwork's own syntax, as the Markdown and HTML that Jupyter and GitHub show.
import path from 'node:path'
import type { ImageReference, LinkReference, RootContent } from 'mdast'
import { normalizeUri } from 'micromark-util-sanitize-uri'
import { lookup } from 'mrmime'
import type { Joined } from '../../../join/joined.ts'
import { Links } from '../../../join/links.ts'
import { isFormula } from '../../../join/page-nodes.ts'
import { placeholdersIn } from '../../../join/quotes.ts'
import { referenceText } from '../../../join/references.ts'
import { isChoices } from '../../../lesson/blocks.ts'
import { showsCode } from '../../../lesson/cell-options.ts'
import { HtmlScanner } from '../../../lesson/html/scanner.ts'
import type { Cell } from '../../../lesson/lesson.ts'
import {
  type Block,
  bodyOf,
  type InputPlace,
  labelOf,
  type Placeholder,
  type Position,
  walk,
} from '../../../lesson/nodes.ts'
import { escapeHtml } from '../../../shared/escape.ts'
import { continuation } from '../../../shared/markdown.ts'
import type { StringKey } from '../../../strings/strings.ts'
import type { CarriedFiles, Swap, ValuePart } from '../../description.ts'
import { lineEnd, lineStart, type Span, spanFinder } from '../../offsets.ts'
import { isRunnable, ownCellsIn, type ProseSwap } from './blocks.ts'
import { labelParts } from './captions.ts'
import { closedFootnotes } from './closed-footnotes.ts'
import { markdownWords } from './markdown-words.ts'

/**
 * What readers do not see and no cell needs is left out: comments, unused definitions, hidden cells that do not run,
 * and what stands at `removed`.
 */
export function proseSwaps(joined: Joined, files: CarriedFiles['files'], removed: Position[] = []): ProseSwap[] {
  const { lesson, quotes, definitions, footnotes } = joined
  const words = markdownWords(lesson.settings)
  const { source } = lesson
  const spanOf = spanFinder(source)
  const swaps: ProseSwap[] = []
  const used = new Set([...definitions.values(), ...footnotes.values()])
  let summary: Span = { from: 0, to: 0 }
  /** What stands inside a `<details>` of the notebook. */
  const closed = new Set<RootContent>()
  const isDivided = (node: RootContent): boolean => ownCellsIn(node, lesson.cells).length > 0

  /** Lines that it adds get the indentation or `>` of the line where `block` starts. */
  function swap(from: number, to: number, text: string, block = from): Swap {
    const shown = text.includes('\n')
      ? text.replaceAll('\n', `\n${continuation(source.slice(lineStart(source, block), block))}`)
      : text
    const part = { typed: source.slice(from, to), shown }
    swaps.push({ at: from, part })
    return part
  }

  function placeholder(node: Placeholder, within: ValuePart['within']): void {
    const { from } = spanOf(node)
    const inSummary = from >= summary.from && from < summary.to && within === 'markdown'
    const { key, spec } = quotes.get(node) ?? node
    const part = { typed: node.value, key, spec, within: inSummary ? 'html' : within }
    if (source.startsWith(node.value, from)) swaps.push({ at: from, part })
  }

  /** A control becomes its label and value, in a paragraph of their own. */
  function control({ key }: InputPlace, { from, to }: Span): void {
    const start = lineStart(source, from)
    const above = source.slice(lineStart(source, start - 1), start)
    if (/[^\s>]/.test(above) && /^[\s>]*$/.test(source.slice(start, from))) swap(from, from, '\n')
    const label = labelParts(key, joined)
    swaps.push({ at: from, part: { typed: source.slice(from, to), key, label, within: 'markdown' } })
  }

  function block(node: Block, { from, to }: Span): void {
    const titleEnd = from + source.slice(from, lineEnd(source, from)).trimEnd().length
    const name = Object.hasOwn(words, node.name) ? words[node.name as StringKey] : node.name
    const [open, afterTitle, close] = frameOf(node)
    if (open.includes('<summary>')) {
      summary = { from, to: titleEnd }
      for (const child of bodyOf(node)) closed.add(child)
    }
    const group: Swap[] = []
    if (labelOf(node)) {
      group.push(swap(from, source.indexOf('[', from) + 1, node.name === 'details' ? open : `${open}${name}: `))
      group.push(swap(spanOf(node.children[0] ?? node).to - 1, titleEnd, afterTitle, from))
    } else group.push(swap(from, titleEnd, open + name + afterTitle))
    const closer = source.indexOf(':::', lineStart(source, to))
    group.push(swap(closer, to, `\n${node.name === 'quiz' ? '</details>\n' : ''}${close}\n`))
    for (const part of group) part.group = [from, group.length]
    if (node.name === 'quiz') hideAnswer(node, from)
  }

  /** Omits a node, but for the cells inside it, since they run. */
  function omitProse(node: RootContent): boolean {
    const { from, to } = spanOf(node)
    if (isDivided(node)) return true
    if (from >= 0) omit(from, to)
    return false
  }

  /** An element cannot span the cells of a notebook, so a block with cells in it gets a bold title and a `***`. */
  function frameOf(node: Block): [open: string, afterTitle: string, close: string] {
    if (isDivided(node)) return ['\n**', '**\n', '***']
    if (node.name !== 'details' && node.name !== 'hint') return ['<blockquote>\n\n**', '**\n', '</blockquote>']
    return ['<details><summary>', '</summary>\n', '</details>']
  }

  function hideAnswer(quiz: Block, from: number): void {
    const choices = bodyOf(quiz).find(isChoices)
    if (!choices) return
    const right = choices.children.flatMap((item, index) => {
      const box = source.indexOf('[', spanOf(item).from)
      swap(box, box + 3, `(${index + 1})`)
      return item.checked ? `(${index + 1})` : []
    })
    for (const child of quiz.children.slice(quiz.children.indexOf(choices) + 1)) closed.add(child)
    const { to } = spanOf(choices)
    swap(to, to, `\n\n<details><summary>${words.showAnswer}</summary>\n\n✓ ${right.join(', ')}`, from)
  }

  function cellAsFence(cell: Cell, { from, to }: Span): void {
    const marks = /^(?:`+|~+)/.exec(source.slice(from, to))?.[0]
    const opening = cell.exercise ? `<details><summary>${words.solution}</summary>\n\n${marks}ts` : `${marks}ts`
    swap(from, lineEnd(source, from), opening)
    if (cell.exercise) swap(to, to, '\n\n</details>\n', from)
  }

  function omit(from: number, to: number): void {
    swaps.push({ at: from, part: { typed: source.slice(from, to), shown: '<!-- -->' }, omitted: true })
  }

  function attachmentFor(url: string): { url: string; attachment?: ProseSwap['attachment'] } {
    const links = new Links(lesson)
    links.resolve(url, { file: lesson.file }, true)
    const file = links.assets[0]?.source ?? ''
    const [type, data] = [lookup(file), Object.hasOwn(files, file) ? files[file] : undefined]
    if (!type?.startsWith('image/') || !data) return { url }
    const name = `${swaps.length}-${path.posix.basename(file).replace(/[^\w.-]+/g, '-')}`
    return { url: `attachment:${name}`, attachment: { [name]: { [type]: data } } }
  }

  function attach(typed: string, { from, to }: Span): void {
    const { url, attachment } = attachmentFor(typed)
    const at = source.slice(from, to).lastIndexOf(typed)
    if (attachment && at >= 0) swaps.push({ at: from + at, part: { typed, shown: url }, attachment })
  }

  /** A definition holds only in its own cell of a notebook, so each reference gets the URL itself. */
  function inlineUrl(node: LinkReference | ImageReference, { from, to }: Span): void {
    const target = definitions.get(node)?.url ?? ''
    const { url, attachment } = node.type === 'imageReference' ? attachmentFor(target) : { url: target }
    const at = node.referenceType === 'shortcut' ? to - 1 : from + source.slice(from, to).lastIndexOf('][')
    const shown = `](${normalizeUri(url).replace(/[()]/g, '\\$&')})`
    swaps.push({ at, part: { typed: source.slice(at, to), shown }, attachment })
  }

  function visit(node: RootContent): boolean {
    const span = spanOf(node)
    const { from, to } = span
    if (from < 0) return true
    if ((node.type === 'definition' || node.type === 'footnoteDefinition') && !used.has(node)) {
      walk(node, omitProse)
      return false
    }
    if (node.type === 'placeholder') placeholder(node, 'markdown')
    else if (node.type === 'inputPlace') control(node, span)
    else if (isFormula(node)) {
      for (const part of placeholdersIn(node)) if (quotes.has(part)) placeholder(part, 'tex')
    } else if (node.type === 'rawHtml') {
      // Inside a list or a quote the tree has no exact offsets within HTML, so its source is tokenized again.
      new HtmlScanner().scan(source.slice(from, to), ({ type, start, typed }) => {
        if (type === 'comment') omit(from + start, from + start + typed.length)
      })
      for (const child of node.children) {
        if (child.type === 'placeholder') placeholder(child, 'html')
        else if (child.type === 'rawUrl' && child.attribute === 'src') attach(child.value, spanOf(child))
      }
      return false
    } else if (node.type === 'reference') {
      swap(from, to, referenceText(node, lesson.settings.lang))
    } else if (node.type === 'image' || node.type === 'imageReference') {
      for (const child of node.data?.alt ?? []) walk(child, visit)
      if (node.type === 'image') attach(node.url, span)
      else inlineUrl(node, span)
    } else if (node.type === 'linkReference') inlineUrl(node, span)
    else if (node.type === 'text') {
      // Jupyter would read `$5 or $10` as math. The tree has lost the backslashes of those that are escaped already.
      for (const { 0: typed, index } of source.slice(from, to).matchAll(/\\.|\$/g))
        if (typed === '$') swap(from + index, from + index + 1, '\\$')
    } else if (node.type === 'heading' && node.data?.anchor) {
      const [first] = node.children
      const text = (first?.type === 'version' ? first : node).children.at(-1)
      const at = source.lastIndexOf('{#', text?.position?.end.offset ?? to)
      if (at >= from) swap(at, source.indexOf('}', at) + 1, `<a id="${escapeHtml(node.data.anchor)}"></a>`)
    } else if (node.type === 'code' && node.data?.verdict) {
      const { verdict } = node.data
      swap(from, from, `**${verdict === 'wrong' ? '✗' : '✓'} ${words[verdict]}**\n\n`)
    } else if (node.type === 'containerDirective' && source[from] === ':') block(node, span)
    else if (node.type === 'cell') {
      const cell = lesson.cells[node.index] as Cell
      if (!isRunnable(cell) && (cell.exercise || showsCode(cell))) cellAsFence(cell, span)
      else if (!isRunnable(cell)) omit(from, to)
      for (const child of isRunnable(cell) ? bodyOf(node) : node.children) walk(child, visit)
      return false
    }
    return true
  }

  for (const { from, to } of removed.map((position) => spanOf({ position }))) omit(from, to)
  walk(lesson.title, visit)
  walk(lesson.tree, visit)
  for (const note of closedFootnotes(joined, closed).filter((each) => !isDivided(each))) {
    const { from, to } = spanOf(note)
    swap(from, from, `<details><summary>${words.footnotes}</summary>\n\n`)
    swap(to, to, '\n\n</details>\n', from)
  }
  return swaps
}
