import { transform } from 'esbuild'
import type { Lower } from '../../compile/javascript.ts'
import { messagesOf, positionOf, sentence } from './esbuild-errors.ts'

/** The same on every version of Node, so that results are the same too. */
export const compilerOptions = { target: 'es2023', logLevel: 'silent', charset: 'utf8' } as const

/** Compiles namespaces, decorators and `using` down to what Node 20 runs. */
export async function lower(code: string): Promise<ReturnType<Lower>> {
  try {
    return await transform(code, {
      ...compilerOptions,
      loader: 'ts',
      sourcemap: true,
      keepNames: true,
      // A later cell may use an import that this one does not.
      tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    })
  } catch (thrown) {
    const [message] = messagesOf(thrown)
    const suggestion = message.location?.suggestion
    const remedy = suggestion ? `Write \`${suggestion}\` here.` : undefined
    return { message: sentence(message.text), remedy, ...positionOf(message) }
  }
}
