// Plot's own declarations refuse some calls that its documentation shows, so the compiler is given corrected copies.
import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'

/** `files` matches paths in Plot's `src/`. A correction that a later Plot no longer needs finds nothing to replace. */
const corrections: [files: RegExp, wrong: RegExp, right: string][] = [
  // `T` is a mark's optional options, or unknown outside a mark. `Omit` leaves no property of either.
  [
    /^transforms.bin/,
    /Omit<T, ([^>]+)>/g,
    '(unknown extends T ? Record<string, any> : Omit<NonNullable<T>, $1> & {x?: unknown; y?: unknown})',
  ],
  // Options that are kept in a variable on their way to a mark keep their literal types, such as `'start'`.
  [/^(?:transforms|interactions)/, /^(export function \w+)<T>/gm, '$1<const T>'],
  // That makes their arrays read-only.
  [/^(?:channel|transforms.(?:bin|stack))/, /\| ((?:any|T)\[\]|\[\w+\??: )/g, '| readonly $1'],
  // Accessors and tick formats also get all the data or ticks.
  [/^(?:channel|scales)/, /\(d: any, i: number\) =>/g, '(d: any, i: number, all: any[]) =>'],
  // A union of two signatures gives a callback's parameters no types, so `([first]) => …` fits neither.
  [/^(?:reducer|transforms.map)/, /\(index: number\[\], values: S\[\]\) =>/g, '(indexOrValues: any, values: S[]) =>'],
  // D3's interpolators each take one kind of value.
  [/^scales/, /<T>\(a: T, b: T\) => \(t: number\) => T/, '(a: any, b: any) => (t: number) => any'],
  // The rest are options that the declarations leave out.
  [/^(?:reducer|transforms)/, /^ *reduceIndex\(/gm, 'label?: string; scope?: "data" | "facet"; $&'],
  [/^channel/, /\| ChannelTransform;/, '| {node(node: any): any} | {link(node: any, parent: any): any} $&'],
  [/^mark\./, /ariaHidden\?: /, '$&boolean | '],
  [/^mark\./, /strokeDasharray\?: /, '$&readonly number[] | '],
]

/** The declaration files in `folder` that need correcting, with their new text. */
export function correctedPlotTypes(folder: string): [absolutePath: string, text: string][] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.d.ts'))
  return names.flatMap((name): [string, string][] => {
    const own = corrections.filter(([files]) => files.test(name))
    if (own.length === 0) return []
    const file = path.join(folder, name)
    return [[file, own.reduce((text, [, wrong, right]) => text.replace(wrong, right), readFileSync(file, 'utf8'))]]
  })
}
