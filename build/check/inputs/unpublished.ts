import { isBuiltin } from 'node:module'
import { needsBundle } from '../../executor/node/module-home.ts'
import type { Need, Run } from '../../executor/program.ts'
import { placedNeeds } from '../../pipeline/interactive/needs.ts'
import type { Finished } from '../../pipeline/scheduler/request.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'

/** A page carries only what the run at the defaults asked for. Anything else is found here, and not in a browser. */
export function unpublishedNeeds({ lesson, results }: Finished, run: Omit<Run, 'diagnostics'>): Diagnostic[] {
  const published = results.runs?.flatMap(({ needs = [] }) => needs) ?? []
  const isNew = (need: Need): boolean => !published.some(({ kind, name }) => kind === need.kind && name === need.name)

  return placedNeeds(lesson, [{ ...run, diagnostics: [] }]).flatMap((need) => {
    const { kind, name, cell, place } = need
    if (kind === 'import' && cell !== undefined && isBuiltin(name)) {
      const message = `The lesson needs Node's module \`${name}\`, which a browser does not have.`
      return error('needs-node', place, message, 'Use code that runs in a browser too.')
    }
    const isFile = kind === 'data' || kind === 'beyondLink' || (kind === 'import' && needsBundle(name))
    if (!isFile || !isNew(need)) return []
    const message = `The lesson needs \`${name}\`, which is not published, since the defaults do not use it.`
    const remedy = 'Load all the files whatever the setting, and let the input choose among them afterwards.'
    return error('private-file', place, message, remedy)
  })
}
