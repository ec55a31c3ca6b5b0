import type { RootContent } from 'mdast'
import { type NumberLine, numberLineOf, typedAmount } from '../lesson/homework/number-line.ts'
import type { Placeholder } from '../lesson/nodes.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { type Amount, isPercentage, type NumberQuestion, shownNumber } from '../shared/number-answer.ts'
import { hasPath, valueName } from '../shared/placeholder.ts'
import { valueText } from './fill.ts'
import type { Joined } from './joined.ts'

type Given = Pick<Joined, 'lesson' | 'quotes' | 'quoted' | 'values'>

export function questionOf({ answer, tolerance, isPercent, unit }: NumberLine, given: Given): NumberQuestion {
  return {
    answer: amountOf(answer, given),
    tolerance: tolerance ? amountOf(tolerance, given) : undefined,
    isPercent: isPercent || undefined,
    unit,
  }
}

/** Of another lesson's value there is only the text, so that it gives no more digits away here. */
function amountOf(part: string | Placeholder, { lesson, quotes, quoted, values }: Given): Amount {
  if (typeof part === 'string') return { text: typedAmount(part, lesson.settings.lang) ?? part }
  const quote = quotes.get(part)
  const value = quote && !hasPath(quote.key) ? values.get(quote.key) : undefined
  if (!quote || !value) return { text: quoted.get(valueName(part))?.text ?? part.value }
  const { key, spec } = quote
  return { text: valueText(quote, values) as string, raw: value.type === 'number' ? value.raw : undefined, key, spec }
}

/** Refuses a quiz's answer or tolerance that a cell has recorded, unless it is a number whose scale is clear. */
export function checkNumberLines(given: Given & { nodes: RootContent[] }, reporter: Reporter): void {
  for (const { answer, tolerance, isPercent } of given.nodes.flatMap((node) => numberLineOf(node) ?? [])) {
    for (const part of [answer, tolerance].filter((each) => typeof each === 'object')) {
      const { text } = amountOf(part, given)
      // An unknown key has its own error.
      if (text === part.value) continue
      if (!shownNumber(text)) {
        const message = `This quiz asks for a number, but \`${part.key}\` is ${JSON.stringify(text.slice(0, 40))}.`
        const remedy = 'Record a finite number, in a decimal format, or give the quiz choices.'
        addError(reporter, 'quiz', part, message, remedy)
      } else if (typeof tolerance === 'string' && !isPercent && isPercentage({ text })) {
        const message = `\`${part.key}\` is ${text}, so a tolerance of ${tolerance} may count points or wholes.`
        addError(reporter, 'quiz', part, message, 'Write it as a percentage: `± 2%` allows two points either way.')
      }
    }
  }
}
