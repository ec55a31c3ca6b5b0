import { RUNTIME } from '../../../executor/compile/runtime.ts'
import type { Description } from '../../description.ts'

/** Showwork's own code in a notebook, gzipped and in Base64. It is the same for every lesson. */
export interface NotebookRuntime {
  kit: string
  /** Needed if the description `draws`. */
  drawing?: string
}

const comments = [
  '// Run this first. It unpacks `record`, `figure` and the rest of the kit, with the helpers and data of the lesson.',
  '// Nothing is downloaded. Some cells below are collapsed: the lesson hides them, but needs them in order to run.',
]

// A cell's `const Set = …` would shadow the global for libraries too, so they are given the globals as they are now.
const loader = [
  'async (carried, presentation, kit, drawing) => {',
  "const { gunzipSync } = await import('node:zlib'), { Buffer } = await import('node:buffer');",
  "const require = (await import('node:module')).createRequire(process.cwd() + '/');",
  "const unpack = (packed) => gunzipSync(Buffer.from(packed, 'base64')).toString();",
  "const names = ['document', 'process', ...Object.getOwnPropertyNames(globalThis).filter((name) => /^[A-Z]\\w*$/.test(name))];",
  'const globals = names.map((name) => globalThis[name]);',
  "const evaluate = (code) => Function(...names, 'return ' + code)(...globals);",
  'const load = (packed) => evaluate(unpack(packed))(require);',
  'return load(kit).startKernel(JSON.parse(unpack(carried)), JSON.parse(decodeURI(presentation)), drawing && load(drawing), evaluate) }',
].join(' ')

const setupLine = /^var \$showwork = await \(async .* \}\)\('([\w+/=]*)', .*$/m

export function setupSource(
  { carried, presentation, draws, blocks }: Description,
  { kit, drawing }: NotebookRuntime,
): string {
  const hides = blocks.some((block) => block.kind === 'code' && !block.showsCode)
  const shown = encodeURI(JSON.stringify(presentation)).replaceAll("'", '%27')
  const packed = [carried, shown, kit, ...(draws && drawing ? [drawing] : [])].map((text) => `'${text}'`)
  return [...comments.slice(0, hides ? 2 : 1), `var ${RUNTIME} = await (${loader})(${packed.join(', ')})`].join('\n')
}

/** The packed files of a setup cell, and any code that someone has added there. */
export function readSetup(source: string): { carried: string; added: string } | undefined {
  const [line, carried] = setupLine.exec(source) ?? []
  if (line === undefined || carried === undefined) return undefined
  const added = source.split('\n').filter((each) => each !== line && !comments.includes(each))
  return { carried, added: added.join('\n').trim() }
}
