import type { Element } from 'hast'
import { questionOf } from '../../join/number-question.ts'
import type { NumberLine } from '../../lesson/homework/number-line.ts'
import { isPercentage } from '../../shared/number-answer.ts'
import { type Page, say } from '../page.ts'
import { element, unlisted } from '../tree.ts'

/** The field of a quiz that asks for a number. `number-quiz.js` takes the question and its own words from it. */
export function numberField(line: NumberLine, name: string | undefined, page: Page): Element {
  const question = questionOf(line, page)
  const unit = isPercentage(question.answer) ? ['%', line.unit].filter(Boolean).join(' ') : line.unit
  // A phone's number pad has no `e`. Nor has it a minus, for which the script adds a button.
  const inputMode = /e/i.test(question.answer.text) ? undefined : 'decimal'
  const typing = {
    inputMode,
    enterKeyHint: 'done',
    autoCapitalize: 'off',
    spellCheck: 'false',
  } as const
  const input = element('input', { type: 'text', name, autoComplete: ['off'], dir: 'ltr', ...typing })
  const label = element('label', {}, [
    element('span', {}, [say(page, 'yourAnswer')]),
    input,
    unit && element('bdi', {}, [unit]),
  ])
  const words = (['numberAsk', 'numberMoreDigits', 'numberSign'] as const).map((key) =>
    element('span', { dataWords: key }, [say(page, key)]),
  )
  const properties = { className: ['your-number'], dataQuestion: JSON.stringify(question) }
  return unlisted(element('div', properties, [label, element('span', { hidden: true }, words)]))
}
