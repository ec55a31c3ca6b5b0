// The page's `say` and `said`, with `{blanks}` and code in backticks. The page's own script needs neither.
import { fill, type StringKey } from '../../strings/strings.ts'
import { withCode } from '../../theme/client/dom.ts'
import * as page from '../page/words.ts'

type Blanks = Record<string, string | number>

export const say = (key: StringKey, blanks: Blanks = {}): HTMLElement =>
  page.say(key, (text) => withCode(text, (piece) => fill(piece, blanks)))

export const said = (key: StringKey, blanks: Blanks = {}): string => fill(page.said(key), blanks)
