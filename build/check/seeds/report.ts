import { plain, withoutCommands } from '../../review/plain.ts'
import { listed } from '../../review/report.ts'
import { visible } from '../../review/wording.ts'
import { counted } from '../../shared/counted.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { shellArgument } from '../../shared/shell.ts'
import type { Breaks, ValueTally } from './tally.ts'
import type { Trial } from './try-seeds.ts'

/** Each value's range, and how often each claim held. */
export function trialText({ lesson, tally }: Trial): string {
  const width = [...tally.values.keys()].reduce((widest, key) => Math.max(widest, Math.min(key.length, 30)), 0)
  const stopped = [...tally.errors.values()].reduce((sum, { seeds }) => sum + seeds.length, 0)
  const lines = [
    ...[...tally.values].map(([key, value]) => `${key.padEnd(width)}  ${rangeOf(value)}`),
    ...[...tally.claims.values()].map(
      ({ text, runs, seeds }) => `${seeds.length > 0 ? '✗' : '✓'} held in ${runs - seeds.length} of ${runs}: ${text}`,
    ),
    ...(stopped > 0 ? [`✗ stopped by an error in ${stopped} of ${tally.runs}`] : []),
  ]
  const heading = `${lesson.file} with ${counted(tally.runs, 'other seed')}`
  return withoutCommands([heading, ...lines.map((line) => `  ${line}`)].map((line) => plain(line)).join('\n'))
}

function rangeOf({ written, seen }: ValueTally): string {
  const values = [...seen.values()]
  const texts = [...new Set(values.map(({ text }) => visible(text)))].sort()
  const own = written === undefined ? 'none' : visible(written)
  if (texts.length === 0) return `not recorded (as written: ${own})`
  if (texts.length === 1) return texts[0] === own ? `${own} always` : `${texts[0]} (as written: ${own})`
  const isNumeric = values.every(({ type }) => type === 'number' || type === 'bigint')
  if (!isNumeric) return `${listed(texts)} (as written: ${own})`
  values.sort((a, b) => Number(a.raw) - Number(b.raw))
  return `${values[0]?.text} to ${values.at(-1)?.text} (as written: ${own})`
}

/** An error for each claim that broke, and for each place at which a run stopped. */
export function trialErrors({ lesson, tally }: Trial): Diagnostic[] {
  const placed = ({ seeds, diagnostic }: Breaks, message: string, advice: string): Diagnostic => {
    const replay = `showwork check --seed ${seeds[0]} ${shellArgument(lesson.file)}`
    const which = `It fails with ${seeds.length === 1 ? 'seed' : 'seeds'} ${listed(seeds.map(String))}.`
    const place = diagnostic?.place ?? { file: lesson.file }
    const notes = diagnostic?.notes?.map((note) =>
      note.place ? note : { message: `with seed ${seeds[0]}, ${note.message}` },
    )
    return error('other-seed', place, message, `${advice}\n${which} To replay one: ${replay}`, notes)
  }
  const lucky = [...tally.claims.values()].filter(({ seeds }) => seeds.length > 0)
  const falseClaims = lucky.map((claim) => {
    const share = `${claim.runs - claim.seeds.length} of ${counted(claim.runs, 'run')}`
    const advice = 'It is true only by luck. Claim less, or use more data or trials.'
    return placed(claim, `This claim held in ${share} with other seeds: "${claim.text}"`, advice)
  })
  const stops = [...tally.errors.values()].map((stop) => {
    const share = `${stop.seeds.length} of ${counted(tally.runs, 'run')}`
    const message = `The lesson stopped here in ${share} with other seeds: ${stop.diagnostic?.message}`
    return placed(stop, message, 'Make the code work whatever numbers it draws.')
  })
  return [...falseClaims, ...stops]
}
