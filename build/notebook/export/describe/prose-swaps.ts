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
import { showsCode } from '../../../lesson/cell-options.ts'
import { HtmlScanner } from '../../../lesson/html/scanner.ts'
import type { Cell } from '../../../lesson/lesson.ts'
import { bodyOf, type InputPlace, type Placeholder, type Position, walk } from '../../../lesson/nodes.ts'
import { escapeMarkdown } from '../../../shared/escape.ts'
import { strings } from '../../../strings/strings.ts'
import type { CarriedFiles, ValuePart } from '../../description.ts'
import { lineEnd, lineStart, type Span } from '../../offsets.ts'
import { swapBlock } from './block-swaps.ts'
import { isRunnable, ownCellsIn, type ProseSwap } from './blocks.ts'
import { swapAttributes, swapCaptioned } from './captioned-swaps.ts'
import { labelParts } from './captions.ts'
import { closedFootnotes } from './closed-footnotes.ts'
import { formulaSwapper } from './formula-swaps.ts'
import { markdownWords } from './markdown-words.ts'
import { listSources } from './source-swaps.ts'
import { Swaps } from './swaps.ts'
import { languageFinder, valuePart } from './value-parts.ts'

/**
 * What readers do not see and no cell needs is left out: comments, unused definitions, hidden cells that do not run,
 * and what stands at `removed`.
 */
export function proseSwaps(joined: Joined, files: CarriedFiles['files'], removed: Position[] = []): ProseSwap[] {
  const { lesson, quotes, definitions, footnotes, sources } = joined
  const words = markdownWords(lesson.settings)
  const { source } = lesson
  const swaps = new Swaps(source)
  const { spanOf } = swaps
  const swapFormula = formulaSwapper(joined, swaps)
  const languages = languageFinder(joined)
  const used = new Set([...definitions.values(), ...footnotes.values()])
  let summary: Span = { from: 0, to: 0 }
  /** What stands inside a `<details>` of the notebook. */
  const closed = new Set<RootContent>()
  const isDivided = (node: RootContent): boolean => ownCellsIn(node, lesson.cells).length > 0

  function placeholder(node: Placeholder, within: ValuePart['within']): void {
    const { from } = spanOf(node)
    const inSummary = from >= summary.from && from < summary.to && within === 'markdown'
    if (source.startsWith(node.value, from)) swaps.value(from, valuePart(node, inSummary ? 'html' : within, joined))
  }

  /** A control becomes its label and value, in a paragraph of their own. */
  function control({ key }: InputPlace, { from, to }: Span): void {
    const start = lineStart(source, from)
    const above = source.slice(lineStart(source, start - 1), start)
    if (/[^\s>]/.test(above) && /^[\s>]*$/.test(source.slice(start, from))) swaps.replace(from, from, '\n')
    const label = labelParts(key, joined)
    swaps.value(from, { typed: source.slice(from, to), key, label, within: 'markdown' })
  }

  /** Omits a node, but for the cells inside it, since they run. */
  function omitProse(node: RootContent): boolean {
    if (isDivided(node)) return true
    if (node.position) swaps.omit(spanOf(node))
    return false
  }

  function cellAsFence(cell: Cell, { from, to }: Span): void {
    const marks = /^(?:`+|~+)/.exec(source.slice(from, to))?.[0]
    const opening = cell.exercise ? `<details><summary>${words.solution}</summary>\n\n${marks}ts` : `${marks}ts`
    swaps.replace(from, lineEnd(source, from), opening)
    if (cell.exercise) swaps.replace(to, to, '\n\n</details>\n', from)
  }

  function attachmentFor(url: string): { url: string; attachment?: ProseSwap['attachment'] } {
    const links = new Links(lesson)
    links.resolve(url, { file: lesson.file }, true)
    const file = links.assets[0]?.source ?? ''
    const [type, data] = [lookup(file), Object.hasOwn(files, file) ? files[file] : undefined]
    if (!type?.startsWith('image/') || !data) return { url }
    const name = `${swaps.list.length}-${path.posix.basename(file).replace(/[^\w.-]+/g, '-')}`
    return { url: `attachment:${name}`, attachment: { [name]: { [type]: data } } }
  }

  function attach(typed: string, { from, to }: Span): void {
    const { url, attachment } = attachmentFor(typed)
    const at = source.slice(from, to).lastIndexOf(typed)
    if (attachment && at >= 0) swaps.list.push({ at: from + at, part: { typed, shown: url }, attachment })
  }

  /** A definition holds only in its own cell of a notebook, so each reference gets the URL itself. */
  function inlineUrl(node: LinkReference | ImageReference, { from, to }: Span): void {
    const target = definitions.get(node)?.url ?? ''
    const { url, attachment } = node.type === 'imageReference' ? attachmentFor(target) : { url: target }
    const at = node.referenceType === 'shortcut' ? to - 1 : from + source.slice(from, to).lastIndexOf('][')
    const shown = `](${normalizeUri(url).replace(/[()]/g, '\\$&')})`
    swaps.list.push({ at, part: { typed: source.slice(at, to), shown }, attachment })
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
      swapFormula(node)
    } else if (node.type === 'rawHtml') {
      // Inside a list or a quote the tree has no exact offsets within HTML, so its source is tokenized again.
      new HtmlScanner().scan(source.slice(from, to), ({ type, start, typed }) => {
        if (type === 'comment') swaps.omit({ from: from + start, to: from + start + typed.length })
      })
      for (const child of node.children) {
        if (child.type === 'placeholder') placeholder(child, 'html')
        else if (child.type === 'rawUrl' && child.attribute === 'src') attach(child.value, spanOf(child))
      }
      return false
    } else if (node.type === 'reference') {
      const text = referenceText(node, languages(node))
      swaps.reword(from, to, escapeMarkdown(text), text)
    } else if (node.type === 'citation') {
      const text = sources?.text(node, strings(lesson.settings, languages(node))) ?? node.value
      swaps.reword(from, to, escapeMarkdown(text), text)
    } else if (node.type === 'sourceList') {
      if (sources?.list === node) listSources(node, sources, swaps)
    } else if (node.type === 'captioned') {
      swapCaptioned(node, joined, swaps, words)
    } else if (node.type === 'image' || node.type === 'imageReference') {
      for (const child of node.data?.alt ?? []) walk(child, visit)
      swapAttributes(node, swaps)
      if (node.type === 'image') attach(node.url, span)
      else inlineUrl(node, span)
    } else if (node.type === 'linkReference') inlineUrl(node, span)
    else if (node.type === 'text') {
      // Jupyter would read `$5 or $10` as math. The tree has lost the backslashes of those that are escaped already.
      for (const { 0: typed, index } of source.slice(from, to).matchAll(/\\.|\$/g))
        if (typed === '$') swaps.replace(from + index, from + index + 1, '\\$')
    } else if (node.type === 'code' && node.data?.verdict) {
      const { verdict } = node.data
      swaps.replace(from, from, `**${verdict === 'wrong' ? '✗' : '✓'} ${words[verdict]}**\n\n`)
    } else if (node.type === 'containerDirective' && source[from] === ':') {
      const inside = swapBlock(node, joined, swaps, words)
      summary = inside.summary ?? summary
      for (const child of inside.nodes) closed.add(child)
    } else if (node.type === 'cell') {
      const cell = lesson.cells[node.index] as Cell
      if (!isRunnable(cell) && (cell.exercise || showsCode(cell))) cellAsFence(cell, span)
      else if (!isRunnable(cell)) swaps.omit(span)
      for (const child of isRunnable(cell) ? bodyOf(node) : node.children) walk(child, visit)
      return false
    }
    return true
  }

  for (const position of removed) swaps.omit(spanOf({ position }))
  for (const group of lesson.tree.data?.respellings ?? []) {
    const parts = group.map((respelling) => swaps.replace(...respelling))
    swaps.group(group[0]?.[0] ?? 0, parts)
  }
  walk(lesson.title, visit)
  walk(lesson.tree, visit)
  for (const note of closedFootnotes(joined, closed).filter((each) => each.position && !isDivided(each))) {
    const { from, to } = spanOf(note)
    swaps.replace(from, from, `<details><summary>${words.footnotes}</summary>\n\n`)
    swaps.replace(to, to, '\n\n</details>\n', from)
  }
  return swaps.list
}
