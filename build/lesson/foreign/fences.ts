// Fences that other tools draw, run or read as Markdown, and that a lesson shows as code.
import type { Code } from 'mdast'
import { diagramLanguages, fenceInfo } from '../fence-info.ts'
import { directiveRemedy } from './remedies.ts'

interface ForeignFence {
  message: string
  remedy: string
  /** Whether it keeps something from readers there. */
  hides?: boolean
  /** Set where one message speaks for all such fences of a lesson. */
  once?: boolean
}

const engines = /^(?:r|python3?|julia|ojs|bash|sh|sql|js|stan|rcpp|webr(?:-r)?|pyodide(?:-python)?|code-cell)$/i
const hidingDirective = /^(?:solution(?!-end)|dropdown|toggle|only|comment|todo)/
const hidingOption = /^\s*:?(?:(?:class|tags):.*\b(?:dropdown|toggle|hide|remove)|hidden:)/m

export function foreignFence(node: Code): ForeignFence | undefined {
  const { language, isVerbatim, isCell } = fenceInfo(node)
  // A rehype plugin may yet draw a diagram, so `render/undrawn.ts` speaks of those.
  if (isVerbatim || isCell || diagramLanguages.includes(language)) return undefined
  const keep = `To show it as code, open it with \`\`\`{.${language || 'text'}}.`
  const [, raw, name] = /^\{(=)?([a-z][\w:-]*)(?:[},]|$)/i.exec(node.lang ?? '') ?? []
  if (name && raw) {
    const message = `\`{=${name}}\` is Pandoc's mark for another format than HTML, but here it would be published.`
    return { message, remedy: 'Remove it, or put it between `<!--` and `-->`.', hides: true }
  }
  if (name && engines.test(name)) {
    const message = `\`{${name}}\` fences do not run here, so their code is shown without its results.`
    return { message, remedy: `Port each to a \`\`\`ts cell. ${keep}`, once: true }
  }
  if (name) {
    const hides = hidingDirective.test(name) || hidingOption.test(node.value.split('\n\n', 1)[0] as string)
    const result = hides ? 'what it hides would be published' : 'it is shown as code'
    return {
      message: `The directive \`{${name}}\` is not offered here, so ${result}.`,
      remedy: directiveRemedy(name),
      hides,
    }
  }
  const [mark] = /^(?:md|markdown)$/.test(language) ? [] : (/\[!code [^\]\n]{1,20}\]/.exec(node.value) ?? [])
  if (!mark) return undefined
  const remedy = 'Remove it. To point at a line, end it with `// <1>` and put a numbered list under the fence.'
  return { message: `\`${mark}\` is a mark of VitePress, so it is shown as it is typed.`, remedy }
}
