import type { Root, RootContent } from 'mdast'
import { walkContainers } from '../nodes.ts'
import { addError, addWarning, type Reporter } from '../reporter.ts'

const looksLikeUrl = /^(?:[a-z]+:\S|[./#])|\.[a-z]{2,4}(?:[/#]|$)/i

/** Reports the `[hi]` marks that would not translate what their author means them to. */
export function lintLanguageMarks(tree: Root, languages: string[], reporter: Reporter): void {
  walkContainers(tree, ({ children }) => {
    for (const [index, node] of children.entries()) lint(node, children[index - 1], children[index + 1])
  })

  function lint(node: RootContent, before: RootContent | undefined, after: RootContent | undefined): void {
    if (node.type === 'definition' && languages.includes(node.identifier) && !looksLikeUrl.test(node.url)) {
      const message = `With a colon, \`[${node.identifier}]\` defines a link, and its text is not shown.`
      addError(reporter, 'language-mark', node, message, 'Remove the colon.')
    }
    const [mark] = node.type === 'paragraph' || node.type === 'defListTerm' ? node.children : []
    if (mark?.type !== 'languageMark') return
    if (before?.type === 'list' && after?.type === 'list' && before.ordered === after.ordered) {
      const message = 'A list is not translated as a whole, so both lists will show in every language.'
      const remedy = `Put each item's translation on a line below it that starts with \`[${mark.lang}]\`.`
      addWarning(reporter, 'language-mark', mark, message, remedy)
    } else if (node.type === 'defListTerm' && before?.type === 'defListDescription') {
      const message = 'A definition is not translated as a whole, so this meaning will show in every language.'
      const remedy = `Put \`[${mark.lang}] …\` on a line below the term, and \`: [${mark.lang}] …\` below the meaning.`
      addWarning(reporter, 'language-mark', mark, message, remedy)
    }
  }
}
