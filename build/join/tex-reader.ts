// Temml, set up so that no formula leaves anything behind for the next.
import { isUserError, type UserError } from '../shared/user-error.ts'
import { expansionMeter, type Metered } from './tex-expansion.ts'

export interface ReadTex {
  mathml: string
  /** The names in its `\label`s, in order. */
  labels: string[]
  /** The names in its `\ref`s and `\eqref`s, whose markup gives a position in this list. */
  references: string[]
  fault?: TexFault
}

export interface TexFault extends Pick<UserError, 'message' | 'remedy'> {
  kind: 'limit' | 'loop' | 'unknown' | 'other'
}

/** What Temml gives a macro that is a function. An argument's tokens come last first. */
interface Expander extends Metered {
  consumeArgs(count: number): { text: string }[][]
  macros: { current: object }
}

type Layout = { displayMode: boolean; wrap?: 'tex' | 'none' }

const builtIns = String.raw`\global\let\showworkLabel\label \global\let\showworkRef\ref \global\let\showworkEqref\eqref`
/** Temml's own thousand is less than a large matrix of macros takes. */
const maxExpand = 10_000

function nameIn(expander: Expander): string {
  const [tokens = []] = expander.consumeArgs(1)
  const pieces = tokens.map(({ text }) => text).reverse()
  return pieces.join('').trim().normalize()
}

export function faultOf(thrown: unknown): TexFault {
  if (isUserError(thrown)) return { kind: 'limit', message: thrown.message, remedy: thrown.remedy }
  const reason = (thrown as Error).message.replace(/ at (position \d+|end of input):.*/s, '').trim()
  if (reason.startsWith('Too many expansions')) {
    const remedy = 'To build on a command that you redefine, keep it first: `\\let\\oldphi\\phi`.'
    return { kind: 'loop', message: 'A macro here expands without end, as one does that uses its own name.', remedy }
  }
  const isUnknown = reason.startsWith('Unsupported function name')
  const remedy = isUnknown
    ? "Correct it, or define it: above, with `\\newcommand`, or in the config's `macros`."
    : 'Correct it, or write `\\$` for a dollar sign that starts no formula.'
  return { kind: isUnknown ? 'unknown' : 'other', message: `This formula is not valid TeX: ${reason}.`, remedy }
}

/** The formulas that one reader reads share the limit on expansion. */
export async function texReader(): Promise<(tex: string, layout: Layout) => ReadTex> {
  const [{ default: temml }, { withThemedColours }] = await Promise.all([import('temml'), import('./tex-colours.ts')])
  const meter = expansionMeter()
  let labels: string[] = []
  let references: string[] = []
  let hasMacros = false
  // Temml keeps only the ASCII letters and digits of a name, and drops a label inside `split`, so we note them.
  const macros = {}
  temml.renderToString(builtIns, { macros })
  Object.assign(macros, {
    // Temml starts a formula again when it meets an unmatched bracket, as in (0, 1].
    '\\showworkStart': (expander: Expander) => {
      labels = []
      references = []
      expander.macros.current = { ...macros }
      if (hasMacros) meter(expander)
      return ''
    },
    '\\label': (expander: Expander) =>
      `\\showworkLabel{${labels[labels.push(nameIn(expander)) - 1]?.replace(/[^\w-]/g, '')}}`,
    '\\ref': (expander: Expander) => `\\showworkRef{${references.push(nameIn(expander)) - 1}}`,
    '\\eqref': (expander: Expander) => `\\showworkEqref{${references.push(nameIn(expander)) - 1}}`,
  })
  return (tex, layout) => {
    hasMacros = /\\(?:[gex]?def|(?:re)?newcommand|providecommand)/.test(tex)
    try {
      const mathml = temml.renderToString(`\\showworkStart ${tex}`, {
        ...layout,
        macros,
        maxExpand,
        throwOnError: true,
      })
      // Temml gives a reference that stands alone no `math` element.
      return {
        mathml: mathml.startsWith('<a ') ? `<math>${mathml}</math>` : withThemedColours(mathml),
        labels,
        references,
      }
    } catch (thrown) {
      return { mathml: '', labels, references, fault: faultOf(thrown) }
    }
  }
}
