import { init, parse } from 'es-module-lexer'
import MagicString from 'magic-string'

/** The name by which a bundle reaches its `BundleApi`. */
export const HOST = '$showworkHost'

const mayUseContext = /\bimport\s*[.(]|\b__(?:dir|file)name\b|\brequire\s*[.(]/
const computedRequire = /(?<![.\w$])require\s*(?:\.resolve\b|\(\s*[^\s'")]|\(\s*(?:'[^']*'|"[^"]*")\s*\+)/

/**
 * Makes a file's `import.meta`, `__dirname` and computed imports mean what they would outside a bundle. Line numbers
 * do not change. `file` is relative to the project.
 */
export async function withFileContext(source: string, file: string): Promise<string> {
  if (!mayUseContext.test(source)) return source
  await init()
  const lexed = lex(source)
  if (!lexed) return source
  const [imports, , , isModule] = lexed
  const name = JSON.stringify(file)
  const edits = new MagicString(source)
  for (const entry of imports) {
    if (entry.type === 'import-meta') edits.update(entry.start, entry.end, `${HOST}.meta(${name})`)
    else if (entry.type === 'dynamic' && (entry.specifier === undefined || entry.glob)) {
      edits.update(entry.importStart, entry.dynamicStart, `${HOST}.importFrom(${name})`)
    }
  }
  if (isModule) return edits.toString()

  const declarations = [
    ['__filename', /\b__filename\b/, `${HOST}.meta(${name}).filename`],
    ['__dirname', /\b__dirname\b/, `${HOST}.meta(${name}).dirname`],
    // esbuild does not bundle calls of a `require` that the file declares, so Node loads those modules.
    ['require', computedRequire, `${HOST}.require(${name})`],
  ] as const
  const prologue = /^(?:#!.*\n)?(?:\s*(['"])use strict\1;)?/.exec(source)?.[0].length ?? 0
  for (const [variable, use, value] of declarations) {
    const declared = new RegExp(`\\b(?:const|let|var)\\s+${variable}\\b`).test(source)
    if (use.test(source) && !declared) edits.appendLeft(prologue, `const ${variable} = ${value};`)
  }
  return edits.toString()
}

function lex(source: string): ReturnType<typeof parse> | undefined {
  try {
    return parse(source)
  } catch {
    // The bundler has the better message for a broken file.
    return undefined
  }
}
