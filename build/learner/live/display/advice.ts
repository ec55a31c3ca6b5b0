import type { RunDiagnostic } from '../../../executor/program.ts'
import type { RunCode } from '../../../shared/codes.ts'
import type { StringKey } from '../../../strings/strings.ts'
import { make, withCode } from '../../../theme/client/dom.ts'
import type { Stuck } from '../running/whereabouts.ts'
import { say } from '../words.ts'

const adviceByCode = new Map<RunCode | undefined, StringKey>([
  ['syntax-error', 'liveSyntax'],
  ['open-quote', 'liveOpenQuote'],
  ['open-comment', 'liveOpenComment'],
  ['open-regex', 'liveOpenRegex'],
  ['apostrophe', 'liveApostrophe'],
  ['curly-quote', 'liveCurlyQuote'],
  ['hash-comment', 'liveHashComment'],
  ['stray-character', 'liveStrayCharacter'],
  ['open-bracket', 'liveOpenBracket'],
  ['extra-bracket', 'liveExtraBracket'],
  ['wrong-bracket', 'liveWrongBracket'],
  ['missing-comma', 'liveMissingComma'],
  ['comma-in-number', 'liveCommaInNumber'],
  ['bare-words', 'liveBareWords'],
  ['unfinished', 'liveUnfinished'],
  ['missing-parentheses', 'liveParentheses'],
  ['colon-block', 'liveColonBlock'],
  ['object-as-block', 'liveObjectAsBlock'],
  ['wrong-word', 'liveWrongWord'],
  ['assignment-as-test', 'liveCompare'],
  ['bad-name', 'liveBadName'],
  ['declared-twice', 'liveTwice'],
  ['stray-return', 'liveReturn'],
  ['stray-await', 'liveAwait'],
  ['kit-name', 'liveKitName'],
  ['wrong-kind', 'liveWrongKind'],
  ['discarded-timer', 'liveTimer'],
  ['undefined-name', 'liveUnknown'],
  ['used-before-declaration', 'liveEarly'],
  ['assigned-constant', 'liveConstant'],
  ['missing-value', 'liveMissing'],
  ['missing-await', 'liveNotList'],
  ['not-a-function', 'liveNotFunction'],
  ['stack-overflow', 'liveRecursion'],
  ['too-much-output', 'liveFlood'],
])

/** One of the build's messages, which are not translated. */
export function inEnglish(message: string): HTMLElement {
  return Object.assign(make('span', '', ...withCode(String(message))), { lang: 'en' })
}

/** What to do about a diagnostic, for a beginner. The build's own remedies speak to authors. */
export function adviceFor({ code, name = '', meant, remedy }: RunDiagnostic): HTMLElement | undefined {
  const isMistyped = meant && (code === 'undefined-name' || code === 'foreign-name' || code === 'not-a-function')
  const key = isMistyped ? 'liveMeant' : adviceByCode.get(code)
  if (key) return say(key, { name, meant: meant ?? '' })
  // The remedy for an uncaught error is a cell option, which a learner cannot set.
  return remedy && code !== 'uncaught-error' ? inEnglish(remedy) : undefined
}

/** For a cell that is taking a while, which may well be as it should. */
export function slowAdvice({ kind }: Stuck): HTMLElement {
  return say(kind === 'loop' ? 'liveSlowLoop' : kind === 'await' ? 'liveSlowAwait' : 'liveSlow')
}

/** For a run that was stopped, by the reader or by the time limit. */
export function stuckAdvice({ kind }: Stuck): HTMLElement | undefined {
  return kind && say(kind === 'loop' ? 'liveStuckLoop' : 'liveStuckAwait')
}
