// Part of the package's public types, so it imports nothing that users lack.

/** TeX macros by name, as in `{ '\\E': '\\mathbb{E}', '\\abs': '\\left|#1\\right|' }`. */
export type Macros = Record<string, string>
