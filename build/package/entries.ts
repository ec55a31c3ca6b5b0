/** Scripts and style sheets for the browser: the name under `dist/browser/`, and its source. */
export const browserEntries: Record<string, string> = {}

/** Programs for Node, each bundled whole: the name under `dist/`, and its source. */
export const nodeEntries: Record<string, string> = {}
