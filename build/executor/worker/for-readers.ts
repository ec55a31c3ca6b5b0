import type { CompileOptions } from '../compile/compile.ts'

/** How cells are compiled for a browser, whether by the build or by the worker. */
export const forReaders: CompileOptions = { exposeVariables: true }
