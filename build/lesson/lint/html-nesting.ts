import type { Parent } from 'mdast'
import { findMisnesting, type Misnesting } from '../html/misnesting.ts'
import { addError, addWarning, type Reporter } from '../reporter.ts'

/** Reports raw HTML that would swallow the page, break out of it, or vanish from it. It loads parse5. */
export function lintHtmlNesting(tree: Parent, reporter: Reporter): void {
  for (const found of findMisnesting(tree, reporter)) {
    const [cause, fix] = explain(found)
    const [start = ''] = found.typed.slice(0, 50).split('\n', 1)
    const message = `\`${start === found.typed ? start : `${start}…`}\` ${cause}.`
    const remedy = `To show it as text, put it between backticks. If it is meant as HTML, ${fix}.`
    const add = found.kind === 'harmless' ? addWarning : addError
    add(reporter, 'html-nesting', found, message, remedy)
  }
}

function explain({ kind, name, typed }: Misnesting): [cause: string, fix: string] {
  const lost = 'is read as HTML, so readers would not see it'
  if (typed.startsWith('</') && kind !== 'unfinished') {
    const move = 'remove it, or move it to the list item, quote or block in which its element opens'
    return [kind === 'stray' ? 'closes nothing here, so it could break the page around it' : lost, move]
  }
  const causes = {
    unfinished: 'starts a tag that never ends',
    swallowing: 'is read as HTML, and would swallow the text after it',
    unclosed: 'is read as HTML and is not closed, so it would take in what follows',
    stray: 'is read as HTML, and could end the item, cell or heading around it',
    harmless: 'is read as HTML, and nothing closes it',
    ignored: lost,
  }
  const fixes = {
    unfinished: 'close its quotes and end it with `>`, with no blank line inside',
    swallowing: `close it with \`</${name}>\` before the next blank line`,
    unclosed: `close it with \`</${name}>\` in the same list item, quote, block, heading or table cell`,
    stray: 'give it a list, table or paragraph of its own',
    harmless: 'add its end tag or its attributes',
    ignored: 'add its end tag, or remove it if it has no place inside an article',
  }
  return [causes[kind], fixes[kind]]
}
