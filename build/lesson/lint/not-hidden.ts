// Attempts to hide a cell or prose that have no effect here. `hiding/` recognises them, and these rules report them.
import type { Code, Heading, Html, Node, Paragraph, RootContent } from 'mdast'
import { flags, hideLine, optionLine } from '../cell-options.ts'
import { type FenceInfo, fenceMarker } from '../fence-info.ts'
import { asksToHideCode, hiddenByComment, hidingComments } from '../hiding/comments.ts'
import { type HidingOption, hiddenByOption, hiddenByTag } from '../hiding/words.ts'
import type { Cell, CellDefaults } from '../lesson.ts'
import { locator, positionInCode, sourceOf } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'
import { isLoneComment } from './comments.ts'

/** Fences in these languages may show how a cell is typed. */
const plainText = ['text', 'txt', 'plaintext', 'md', 'markdown', 'diff']
/** No tool runs these, so their own comments are about their content. Only `// hide` counts in them. */
const notPrograms = ['yaml', 'yml', 'toml', 'ini', 'css', 'html', 'xml', 'svg']
const commentOrString =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\\.|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`[^`\\]*(?:\\[\s\S][^`\\]*)*`/g
/**
 * A line that starts as a cell's comment, or as one of MDX, Hugo, Liquid, Handlebars, Jinja or Obsidian. `[//]: # (…)`
 * hides its text only where it is read as a link's definition, and so not in a paragraph.
 */
const commentLine =
  /^(?:[^\S\n]|>)*(?:((?:\/\/|#\|).*)|(\{\{?\/\*|\{%-? *comment\b|\{\{!|\{#(?=\s)|%%(?=$|.*%%$)|\[(?:\/\/|comment)\]:))/gm
/** MDX's comment. */
const markInText = /\{\/\*/

/** What an info string asks to hide, by word: `echo=FALSE`, `hide`, `{.hidden}`, `tags=["remove-input"]`, `ts:hide`. */
function hidingInInfo({ lang }: Code, { language, words, attributes }: FenceInfo): [string, HidingOption][] {
  const suffix = lang?.replace(/^\w+[-:.]|.*/, '') ?? ''
  return [
    ...[language, suffix, ...words].map((word) => [word, hiddenByTag(word)]),
    ...[...attributes].map(([word, value]) => [word, hiddenByOption(word, value)]),
  ].filter((pair): pair is [string, HidingOption] => pair[1] !== undefined)
}

/** Other tools' attributes are ignored, unless that would run or publish what the author meant to hold back. */
export function refuseOptionsInInfo(node: Code, info: FenceInfo, reporter: Reporter): void {
  const meant = new Map(hidingInInfo(node, info).map(([word, option]) => [word, `${option}: false`]))
  for (const name of [...info.words, ...info.attributes.keys()])
    if (flags.has(name)) meant.set(name, `${name}: true\` or \`//| ${name}: false`)
  for (const [word, option] of meant) {
    const remedy = `Make the cell's first line \`//| ${option}\`.`
    addError(reporter, 'fence', node, `\`${word}\` has no effect after the backticks.`, remedy)
  }
}

/** For a fence that is no cell, and so is always published. */
export function refuseHidingInShown(node: Code, info: FenceInfo, defaults: CellDefaults, reporter: Reporter): void {
  const isForeignCell =
    /^\{(?!=)/.test(node.lang ?? '') && !info.isVerbatim && !/\becho\s*[:=]\s*t/i.test(`${node.meta} ${node.value}`)
  const isHiddenByDefault = isForeignCell && (defaults.echo === false || defaults.include === false)
  if (!isHiddenByDefault && !asksToBeHidden(node, info, reporter)) return
  const asking = isHiddenByDefault ? 'The front matter hides cells, but this' : 'This fence asks to be hidden, but it'
  const remedy = `To run it unseen, open it with \`\`\`ts and start it with \`// hide\`. To keep it off the page, put it between \`<!--\` and \`-->\`. To show it as it is typed, open it with \`\`\`{.${info.language || 'ts'}}.`
  addError(reporter, 'fence-not-hidden', node, `${asking} is not a cell, so it would be published.`, remedy)
}

function asksToBeHidden(node: Code, info: FenceInfo, reporter: Reporter): boolean {
  if (hidingInInfo(node, info).some(([, option]) => option !== 'output')) return true
  if (!fenceMarker(node, reporter) || plainText.includes(info.language) || info.isVerbatim) return false
  if (notPrograms.includes(info.language)) return hideLine.test(node.value.split('\n', 1)[0] as string)
  // The comments under an inner fence are part of an example.
  return asksToHideCode(node.value.split(/^ *(?:```|~~~)/m, 1)[0] as string, false)
}

/** Refuses options below a cell's head, and other comments that ask to hide what its options leave on the page. */
export function refuseHidingInCell({ code, line: first, options }: Cell, reporter: Reporter): void {
  // In a string, `//|` is only text.
  const bare = code.replace(commentOrString, (token) => (token.startsWith('/') ? token : token.replace(/[^\n]/g, '"')))
  const lines = bare.split('\n')
  const refuse = (line: number, column: number, message: string, remedy: string): void => {
    const text = lines[line] as string
    const position = positionInCode(reporter, first + line, text, column, text.trimEnd().length - column)
    addError(reporter, 'cell-option', { position }, message, remedy)
  }
  const misplaced = 'This option stands below code, where it has no effect.'
  const move = 'Move it to the top of the cell, above any code or comment.'
  for (const [line, text] of lines.entries())
    if (optionLine.test(text)) refuse(line, text.search(/\S/), misplaced, move)
  for (const { option, line, column } of hidingComments(bare)) {
    const text = lines[line] as string
    if (optionLine.test(text) || !options.include || !options[option]) continue
    const spelling = option === 'include' && !/include/i.test(text) ? '// hide' : `//| ${option}: false`
    const remedy = `Make the cell's first line \`${spelling}\`. If it is only a comment, reword it.`
    if (optionLine.test(text.slice(column))) refuse(line, column, misplaced, move)
    else refuse(line, column, 'This line looks like an option, but it has no effect.', remedy)
  }
}

export function refuseHidingInProse(node: Paragraph | Heading, reporter: Reporter): void {
  const typed = sourceOf(reporter, node)
  if (!typed) return
  const locate = locator(reporter, node.position?.start, typed)
  const at = (offset: number, text: string): Pick<Node, 'position'> => ({ position: locate(offset, text) })
  const refuseMark = (mark: string, offset: number): void => {
    const message = `\`${mark}\` hides nothing here, so the text would be published.`
    const remedy = 'Put what is to be hidden between `<!--` and `-->`. To show this as text, put it between backticks.'
    addError(reporter, 'not-hidden', at(offset, mark), message, remedy)
  }
  for (const { 1: inCell, 2: foreign, index } of typed.matchAll(commentLine)) {
    if (foreign) {
      refuseMark(foreign, index)
      return
    }
    // A malformed fence, as with a no-break space before it, leaves its cell in a paragraph.
    if (inCell && hiddenByComment(inCell, true)) {
      const message = 'This asks to hide a cell, but it is in no fence, so it would be published as text.'
      const remedy =
        'Put it below a line that starts with three backticks, and nothing before them: not even a no-break space.'
      addError(reporter, 'not-hidden', at(index, inCell), message, remedy)
    }
  }
  const [mark] = node.children.flatMap((child) => (child.type === 'text' && markInText.exec(child.value)) || [])
  if (mark) refuseMark(mark, Math.max(0, typed.indexOf(mark)))
}

/** `<!-- hide -->` above a fence hides only itself. */
export function refuseHidingAbove(html: Html, next: RootContent | undefined, reporter: Reporter): void {
  if ((next?.type !== 'cell' && next?.type !== 'code') || !next.position || !isLoneComment(html.value)) return
  const option = hiddenByComment(html.value, true)
  const code = sourceOf(reporter, next).replace(/^.*\n?/, '')
  if (!option || !hidingComments(code, true).next().done) return
  const message = 'This comment has no effect on the fence below it, which would be published.'
  const remedy = `Make the cell's first line \`//| ${option}: false\`, or move the \`-->\` below the fence.`
  addError(reporter, 'not-hidden', html, message, remedy)
}
