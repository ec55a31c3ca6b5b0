import { fixOrExpect } from '../../executor/kit/explain-name.ts'
import { plain, withoutCommands } from '../../review/plain.ts'
import { listed } from '../../review/report.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import { type End, endName } from './ends.ts'
import { faultKey } from './findings.ts'
import type { EndsTrial } from './try-ends.ts'

const makeItWork = 'Make the code work at this setting, or narrow the input.'
const allowEmpty = 'Make the code work without a text, since a reader empties the field to type another.'

/** A finding as it first was, and all the settings that have it. */
interface Group<Finding> {
  first: Finding
  ends: [End, ...End[]]
}

/** The claims that turn false, each with its settings. Nothing, if all held. */
export function claimsText({ lesson, tried }: EndsTrial): string | undefined {
  const found = tried.flatMap(({ end, falseClaims }) => falseClaims.map((text) => [end, text] as const))
  if (found.length === 0) return undefined
  const lines = grouped(found, String).map(({ first, ends }) => `  false with ${listed(ends.map(endName))}: ${first}`)
  const heading = `${lesson.file} at other settings, where readers are told that a claim no longer holds`
  return withoutCommands([heading, ...lines].map((line) => plain(line)).join('\n'))
}

/** One for each place at which something goes wrong, however many settings lead there. */
export function endsDiagnostics({ tried }: EndsTrial): Diagnostic[] {
  const found = tried.flatMap(({ end, faults }) => faults.map((fault) => [end, fault] as const))
  return grouped(found, faultKey).map(({ first, ends: [end, ...others] }) => {
    const also = others.length > 0 ? `It also happens with ${listed(others.map(endName))}. ` : ''
    const query = new URLSearchParams(
      Object.entries(end.settings).map(([key, value]): [string, string] => [key, `${value}`]),
    )
    return {
      ...first,
      message: `With ${endName(end)}: ${first.message}`,
      remedy: `${remedyAt(end, first)}\n${also}To see it, add \`?${query}\` to the page's address.`,
    }
  })
}

function remedyAt({ kind }: End, { remedy }: Diagnostic): string {
  // The usual advice on a throw is `error: true`, which the defaults would then break.
  if (remedy && remedy !== fixOrExpect) return remedy
  return kind === 'text' ? allowEmpty : makeItWork
}

function grouped<Finding>(found: (readonly [End, Finding])[], keyOf: (finding: Finding) => string): Group<Finding>[] {
  const groups = new Map<string, Group<Finding>>()
  for (const [end, finding] of found) {
    const group = groups.get(keyOf(finding))
    if (group) group.ends.push(end)
    else groups.set(keyOf(finding), { first: finding, ends: [end] })
  }
  return [...groups.values()]
}
