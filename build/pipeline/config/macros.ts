// Only a config that has `macros` loads this.
import { argumentEnd } from '../../join/tex-definitions.ts'
import type { Macros } from '../../lesson/defaults.ts'
import { lostCommandOf } from '../../lesson/lost-backslashes.ts'
import { CommandError } from '../../shared/command-error.ts'
import { error, type Place } from '../../shared/diagnostic.ts'
import { isString } from '../../shared/options.ts'
import type { Cache } from '../cache/cache.ts'
import type { Config } from './config.ts'

type Fault = [name: string, message: string, remedy: string]

const doubled = "In a JavaScript string each backslash is doubled, as in `'\\\\E': '\\\\mathbb{E}'`."

/** Fails with each faulty macro. Temml is slow to load, so macros that have passed are not tried again. */
export async function checkMacros(
  config: Config,
  source: string,
  placeOf: (...keys: string[]) => Place,
  cache: Cache,
): Promise<void> {
  const { macros = {}, rehypePlugins = [] } = config
  const key = JSON.stringify([macros, rehypePlugins.length])
  let faults = Object.entries(macros).flatMap(([name, body]) => faultsOfForm(name, body, source))
  if (faults.length === 0 && cache.read<{ key: string }>('macros')?.key === key) return
  if (faults.length === 0) faults = await faultsInUse(macros, rehypePlugins.length > 0)
  if (faults.length === 0) return void cache.write('macros', { key })
  const placed = (name: string): Place => placeOf('macros', name.replaceAll('\\', '\\\\'))
  throw new CommandError(...faults.map(([name, message, remedy]) => error('config', placed(name), message, remedy)))
}

function faultsOfForm(name: string, body: unknown, source: string): Fault[] {
  if (!/^\\(?:[a-zA-Z]+|[!-~])$/.test(name)) {
    const remedy = name.startsWith('\\') ? 'Use letters alone: TeX ends a name at anything else.' : doubled
    return [[name, `${JSON.stringify(name)} cannot name a macro, which is a backslash and letters.`, remedy]]
  }
  const about = `The macro \`${name}\``
  if (!isString(body)) return [[name, `${about} must be a string of TeX.`, 'Write its arguments in it as `#1`, `#2`.']]
  // `'\frac'` starts with a form feed, `'\text'` with a tab and `'\rho'` with a return.
  if (/[^\P{Cc}\t\r\n]|[\t\r][a-z]/u.test(body)) return [[name, `${about} holds a control character.`, doubled]]
  const lost = lostCommandOf(body, source)
  if (lost) return [[name, `${about} lacks the backslash of \`${lost}\`, which JavaScript takes for its own.`, doubled]]
  if (argumentEnd(`{${body}\n}`, 0) === body.length + 3) return []
  return [[name, `${about} has a brace without its partner.`, 'Pair each `{` with a `}`.']]
}

/** A macro may be half of a formula, such as `\left(`, so only what no use of it could mend is a fault. */
async function faultsInUse(macros: Macros, hasPlugins: boolean): Promise<Fault[]> {
  const [{ LessonMacros }, { texReader }] = await Promise.all([
    import('../../join/tex-macros.ts'),
    import('../../join/tex-reader.ts'),
  ])
  const known = new LessonMacros({ lesson: { settings: { macros } }, nodes: [], quotes: new Map() })
  const faults: Fault[] = []
  for (const name of Object.keys(macros)) {
    const read = await texReader()
    const tex = known.partsOf({ type: 'math', value: name + '{x}'.repeat(9) }).join('')
    const { kind = 'other', message = '' } = read(tex, { displayMode: true }).fault ?? {}
    const about = `The macro \`${name}\``
    // A plugin may know commands that Temml lacks.
    if (kind === 'unknown' && !hasPlugins) {
      const command = message.replace(/.*: |\.$/g, '')
      faults.push([name, `${about} uses \`${command}\`, which is not defined.`, 'Correct it, or add it to `macros`.'])
    } else if (kind === 'loop' || kind === 'limit') {
      const remedy = 'A macro cannot use its own name, directly or through others. Give it a new one.'
      faults.push([name, `${about} expands without end, or past the limit.`, remedy])
    }
  }
  return faults
}
