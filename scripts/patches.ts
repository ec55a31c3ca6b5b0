// Edits that make some libraries faster. They are applied when compiling, and by test/vitest.config.ts.
import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

interface Patch {
  file: RegExp
  edits: [before: string, after: string][]
}

const patches: Patch[] = [
  {
    // linkedom gives every node and attribute a Map of event listeners in one WeakMap, which is a fifth of the cost of
    // a figure. No event is ever fired in a figure. V8 also takes slow paths for a literal's computed keys, and for
    // subclasses of Array.
    file: /linkedom[\\/]worker\.js$/,
    edits: [
      ['const wm = new WeakMap();', 'const wm = { get: () => new Map() };'],
      ['wm.set(this, new Map);', ''],
      [
        'this[NEXT] = this[END] = {\n      [NEXT]: null,\n      [PREV]: this,\n      [START]: this,',
        'const end = this[NEXT] = this[END] = {',
      ],
      ['      parentNode: null\n    };', 'parentNode: null }; end[NEXT] = null; end[PREV] = end[START] = this;'],
      ['getAttributeNames() {\n    const attributes = new NodeList;', 'getAttributeNames() { const attributes = [];'],
    ],
  },
  {
    // V8 gives each tokenizer context a hidden class of its own, because it gains fields and serves as a prototype.
    // That slows the reading of every character.
    file: /micromark[\\/]lib[\\/]create-tokenizer\.js$/,
    edits: [
      [
        'Object.assign(Object.create(context), fields)',
        'new Proxy({ ...fields }, { get: (own, key) => (key in own ? own : context)[key] })',
      ],
      [
        'code: null,',
        `code: null, currentConstruct: undefined, interrupt: undefined, _contentTypeTextTrailing: undefined,
        _gfmTableDynamicInterruptHack: undefined, _gfmTasklistFirstContentOfListItem: undefined,`,
      ],
    ],
  },
]

/** The code of `file` with its patch, if it has one. Throws if an upgrade has changed the code to be replaced. */
export function patched(file: string, code: string): string {
  const edits = patches.find((patch) => patch.file.test(file))?.edits ?? []
  return edits.reduce((text, [before, after]) => {
    if (!text.includes(before)) throw new Error(`${file} no longer has \`${before}\`.`)
    return text.replace(before, after)
  }, code)
}

export const patchedLibraries: Plugin = {
  name: 'patched-libraries',
  setup(bundler) {
    for (const { file } of patches) {
      bundler.onLoad({ filter: file }, ({ path }) => ({ contents: patched(path, readFileSync(path, 'utf8')) }))
    }
  },
}
