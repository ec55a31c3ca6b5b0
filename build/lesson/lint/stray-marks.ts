import type { RootContent } from 'mdast'
import { warning } from '../../shared/diagnostic.ts'
import type { LanguageMark } from '../nodes.ts'
import { placeOf } from '../places.ts'
import { addError, type Reading } from '../reading.ts'

const address = /^(?:[a-z]+:\S|[./#])|\.[a-z]{2,4}(?:[/#]|$)/i

/** Reports the marks among `siblings` that would not translate what their author means them to. */
export function checkStrayMarks(siblings: RootContent[], languages: string[], reading: Reading): void {
  for (const [index, node] of siblings.entries()) {
    const [before, after] = [siblings[index - 1], siblings[index + 1]]
    const mark = leadingMark(node)
    if (node.type === 'definition' && languages.includes(node.identifier) && !address.test(node.url)) {
      const message = `With a colon, \`[${node.identifier}]\` defines a link, and its text is not shown.`
      addError(reading, 'stray-mark', node, message, 'Remove the colon.')
    } else if (mark && before?.type === 'list' && after?.type === 'list' && before.ordered === after.ordered) {
      const message = 'A list is not translated as a whole, so both lists will show in every language.'
      warn(mark, message, `Put each item's translation on a line below it that starts with \`[${mark.lang}]\`.`)
    } else if (mark && node.type === 'defListTerm' && before?.type === 'defListDescription') {
      const message = 'A definition is not translated as a whole, so this meaning will show in every language.'
      warn(
        mark,
        message,
        `Put \`[${mark.lang}] …\` on a line below the term, and \`: [${mark.lang}] …\` below the meaning.`,
      )
    }
  }

  function warn(mark: LanguageMark, message: string, remedy: string): void {
    reading.diagnostics.push(warning('stray-mark', placeOf(reading, mark), message, remedy))
  }
}

function leadingMark(node: RootContent): LanguageMark | undefined {
  const [first] = node.type === 'paragraph' || node.type === 'defListTerm' ? node.children : []
  return first?.type === 'languageMark' ? first : undefined
}
