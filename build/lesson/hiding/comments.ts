import { type HidingOption, hiddenByCommand, hiddenByLabel, hiddenByOption, hiddenByTag } from './words.ts'

/** A comment that asks for its cell, or a part of it, to be hidden. */
interface HidingComment {
  option: HidingOption
  /** Both count from 0. */
  line: number
  column: number
}

/** A comment's start in any common language, with the `|` of Quarto's options. MyST's options start with a colon. */
const commentStart = /^\s*(?:\/[/*]+|\*+|#+|--|%+|;+|<!--|:(?=\w))[\s!@%]*([|｜]?)[\s@-]*/
const commentAfterCode = /(?<=\s)(?:\/[/*]|#)(?=\|| ?@?hide\b)/i
const optionInComment = /(?:^|, *)([\w.-]+)(?: *[:=] *| (?=false|off))(\[.*|[^\s,]*) *(?=$|[#,])/gi
/** "Output: 0" and "hidden: 1" describe the code, and are not flags. */
const quantity = /^(?:\d|none$)/i
const longestComment = 300

/** The comments in `code` that ask to hide it. Its head is what is above its first statement other than an import. */
export function* hidingComments(code: string, onlyHead = false): Generator<HidingComment> {
  let inHead = true
  /** What ends the block comment, MyST's block of options, or the import that the line is in. */
  let closer: string | undefined
  let line = -1
  for (const [text] of code.matchAll(/(?<![^\n])[^\n]*/g)) {
    line++
    const isComment = closer === '*/' || closer === '---' || commentStart.test(text)
    const column = text.search(isComment ? /\S/ : commentAfterCode)
    // In a function, "hide" says what the code does.
    const isAboutCell = column >= 0 && (inHead || /^\S/.test(text))
    const option = isAboutCell && hiddenByComment(text.slice(column), inHead && isComment)
    if (option) yield { option, line, column }

    if (!inHead) continue
    if (closer) closer = text.includes(closer) ? undefined : closer
    else if (isComment) closer = line === 0 && text.trim() === '---' ? '---' : unclosed(text, '/*', '*/')
    else if (/^\s*(?:import|from|library)\b/.test(text)) closer = unclosed(text, '{', '}') ?? unclosed(text, '(', ')')
    else inHead = !text.trim()
    if (!inHead && onlyHead) return
  }
}

/** Whether comments ask to hide `code` itself. Code that does not run has no output to hide. */
export function asksToHideCode(code: string, onlyHead: boolean): boolean {
  for (const { option } of hidingComments(code, onlyHead)) if (option !== 'output') return true
  return false
}

function unclosed(text: string, opener: string, closer: string): string | undefined {
  return text.includes(opener) && !text.includes(closer) && !text.startsWith('//') ? closer : undefined
}

/** The option that one comment asks for. Below the head, "hidden" may be a network's layer and "output: false" a result. */
export function hiddenByComment(comment: string, inHead: boolean): HidingOption | undefined {
  if (comment.length > longestComment) return undefined
  const [start = '', bar] = commentStart.exec(comment) ?? []
  const text = comment
    .slice(start.length)
    .replace(/(?:\*\/|-->)\s*$/, '')
    .trim()
    .replace(/^[([](.*)[)\]]$|^- /, '$1')
  // Below the head, "it" is something in the code.
  const command = inHead || !/^hide it\b/i.test(text) ? hiddenByCommand(text) : undefined
  if (command) return command
  if (!inHead && !bar) return /^(?:hide|remove)[_-]?[a-z]+$/i.test(text) ? hiddenByTag(text) : undefined
  const options = [...text.matchAll(optionInComment)].map(([, name = '', value = '']) =>
    !bar && quantity.test(value) ? undefined : hiddenByOption(name, value),
  )
  return options.find(Boolean) ?? hiddenByLabel(text)
}
