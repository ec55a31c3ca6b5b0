// Edits that make some libraries faster or lighter. They are applied when compiling, and by test/vitest.config.ts.
import { readFileSync } from 'node:fs'
import type { Plugin } from 'esbuild'

interface Patch {
  file: RegExp
  edits: [before: string, after: string][]
}

const patches: Patch[] = [
  {
    // linkedom gives every node and attribute a Map of event listeners in one WeakMap, which is a fifth of the cost of
    // a figure. No event is ever fired in a figure.
    file: /linkedom.(?:worker|esm.interface.event-target)\.js$/,
    edits: [
      ['const wm = new WeakMap();', 'const wm = { get: () => new Map() };'],
      ['wm.set(this, new Map);', ''],
    ],
  },
  {
    // V8 takes a slow path for a literal's computed keys.
    file: /linkedom.(?:worker|esm.mixin.parent-node)\.js$/,
    edits: [
      [
        'this[NEXT] = this[END] = {\n      [NEXT]: null,\n      [PREV]: this,\n      [START]: this,',
        'const end = this[NEXT] = this[END] = {',
      ],
      ['      parentNode: null\n    };', 'parentNode: null }; end[NEXT] = null; end[PREV] = end[START] = this;'],
    ],
  },
  {
    // And for subclasses of Array.
    file: /linkedom.(?:worker|esm.interface.element)\.js$/,
    edits: [
      ['getAttributeNames() {\n    const attributes = new NodeList;', 'getAttributeNames() { const attributes = [];'],
    ],
  },
  {
    // Plot and our own code select only by tag name. That needs no selector engine, which a browser would have to fetch.
    file: /linkedom.(?:worker|esm.shared.matches)\.js$/,
    edits: [
      [
        'prepareMatch = (element, selectors) =>',
        `prepareMatch = (element, selectors) => selectors === '*' ? isTag :
          /^[a-z]+$/.test(selectors) ? (node) => isTag(node) && getName(node) === selectors :`,
      ],
    ],
  },
  {
    // It would load a native package that happens to be installed, and no figure has a canvas.
    file: /linkedom.commonjs.canvas\.cjs$/,
    edits: [["require('canvas')", "require('./canvas-shim.cjs')"]],
  },
  {
    // Plot would call d3-geo as it loads, and a browser gets that only for maps.
    file: /@observablehq.plot.dist.plot\.js$/,
    edits: [['const reflectY = constant({', 'const reflectY = () => ({']],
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
  const edits = patches.flatMap((patch) => (patch.file.test(file) ? patch.edits : []))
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
