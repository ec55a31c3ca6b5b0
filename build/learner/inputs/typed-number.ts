// A slider's value, as readers type it and as its field shows it.
import { canTake, type Slider } from '../../executor/inputs.ts'
import { settingText } from '../../render/controls/markup.ts'
import type { Marks } from '../../shared/number-marks.ts'
import { inAscii, readNumber, shifted } from '../../shared/read-number.ts'

const radixes: Record<string, string> = { b: '0b', o: '0o', x: '0x', X: '0x' }

function inRadix(text: string, prefix: string): number {
  const size = Number(prefix + text.replace(new RegExp(`^[-+]?(?:${prefix})?`, 'i'), ''))
  return text.startsWith('-') ? -size : size
}

/** Where a slider shows percentages, `12` is 12%, and so is `0.12` unless 0.12% is in its range. */
export function typedNumber(typed: string, slider: Slider, spec = '', marks?: Marks): number | undefined {
  const text = inAscii(typed)
  const prefix = radixes[spec.slice(-1)]
  // Adding 0 turns -0 into 0.
  const plain = (prefix ? inRadix(text, prefix) : readNumber(text.replace(/^%|%$/, ''), marks)) + 0
  const hasSign = text.includes('%')
  const meanings = hasSign || spec.endsWith('%') ? [shifted(plain, -2)] : [plain]
  if (!hasSign && Math.abs(plain) < 1) meanings.push(plain)
  return meanings.find((value) => canTake(slider, value))
}

/** A value as its format shows it, or in full where that would round what the reader has set. */
export function exactText(value: number, slider: Slider, spec = '', marks?: Marks): string {
  const text = settingText(value, spec, marks).trim()
  if (value === slider.initial || typedNumber(text, slider, spec, marks) === value) return text
  return spec.endsWith('%') ? `${settingText(shifted(value, 2), '', marks)}%` : settingText(value, '', marks)
}
