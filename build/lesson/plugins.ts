import type { VFile } from 'vfile'
import { type Diagnostic, error, warning } from '../diagnostic/diagnostic.ts'

type Setting = 'remarkPlugins' | 'rehypePlugins'

export function pluginFailure(setting: Setting, file: string, thrown: unknown): Diagnostic {
  const {
    message = String(thrown),
    line,
    column,
  } = Object(thrown) as { message?: string; line?: number; column?: number }
  return error(
    { file, line, column },
    `A plugin failed on this lesson: ${message}`,
    `Check \`${setting}\` in the config.`,
  )
}

/** What plugins, such as linters, said about the lesson. */
export function pluginMessages({ messages }: VFile, file: string): Diagnostic[] {
  return messages.map(({ reason, line, column, fatal }) => (fatal ? error : warning)({ file, line, column }, reason))
}
