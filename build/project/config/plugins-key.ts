import { inspect } from 'node:util'
import { digest } from '../../executor/host/inputs.ts'
import type { Bundled } from '../../executor/host/modules/bundle.ts'
import type { Config } from './config.ts'

const harmlessModules = /^(?:node:)?(?:assert|buffer|events|path|process|punycode|stream|tty|url|util)\b/
const reachesOut = /\b(?:Date|fetch|performance|crypto|Math\.random|getBuiltinModule|importFrom|\w*require)\b/

/**
 * Changes when the plugins might render differently, and is unset if that cannot be known. Plugins run in the command,
 * where nothing is observed, so it goes by what their code could reach.
 */
export function pluginsKeyOf(
  { remarkPlugins = [], rehypePlugins = [] }: Config,
  { id, code }: Bundled,
): string | undefined {
  if (remarkPlugins.length + rehypePlugins.length === 0) return ''
  const modules = code.split('.builtin("').slice(1)
  // The bundler starts each file's code with a comment that names it. Packages often mention a date and do not use it.
  const own = code
    .split(/^(?=\/\/ )/m)
    .slice(1)
    .filter((file) => !/^.*node_modules\//.test(file))
  if (own.some((file) => reachesOut.test(file)) || !modules.every((rest) => harmlessModules.test(rest)))
    return undefined
  const env = /\benv\b/.test(code) ? JSON.stringify(process.env) : ''
  return digest(id + env + inspect([remarkPlugins, rehypePlugins], { depth: 8 }))
}
