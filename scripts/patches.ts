import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

interface Patch {
  file: RegExp
  edits: [before: string, after: string][]
}

const patches: Patch[] = [
  {
    // linkedom gives every node and attribute a table of listeners in one weak map, which is a fifth of the cost of a
    // figure. No event is ever fired in a figure.
    file: /linkedom[\\/]worker\.js$/,
    edits: [
      ['const wm = new WeakMap();', 'const wm = { get: () => new Map() };'],
      ['wm.set(this, new Map);', ''],
    ],
  },
  {
    // Each context gets a hidden class of its own by growing fields and by serving as a prototype, which slows the
    // reading of every character.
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
  {
    // Copying a sparse object is slow, so its entries are written where they would be copied to.
    file: /micromark-util-subtokenize[\\/]index\.js$/,
    edits: [
      ['Object.assign(jumps, subcontent(events, index));', 'subcontent(events, index, jumps);'],
      ['function subcontent(events, eventIndex) {', 'function subcontent(events, eventIndex, gaps) {'],
      ['const gaps = {};', ''],
    ],
  },
]

/** Makes some libraries faster as they are bundled. An upgrade that moves the code stops the compilation. */
export const patchedLibraries: Plugin = {
  name: 'patched-libraries',
  setup(bundler) {
    for (const { file, edits } of patches) {
      bundler.onLoad({ filter: file }, ({ path }) => {
        let contents = readFileSync(path, 'utf8')
        for (const [before, after] of edits) {
          if (!contents.includes(before)) throw new Error(`${path} no longer has \`${before}\`.`)
          contents = contents.replace(before, after)
        }
        return { contents }
      })
    }
  },
}
