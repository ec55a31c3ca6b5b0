/** Scripts and style sheets for the browser: the name under `dist/browser/`, and its source. */
export declare const browserEntries: Record<string, string>;
/** What exported scripts and notebooks carry: the name under `dist/standalone/`, and its source. */
export declare const standaloneEntries: Record<string, string>;
/** Scripts that an interactive page loads on demand. `browser-parts.ts` gives them their form. */
export declare const browserParts: Record<string, string>;
/** The standalone entries that a page puts into a learner's notebook, by their names under `dist/browser/`. */
export declare const notebookParts: Record<string, string>;
