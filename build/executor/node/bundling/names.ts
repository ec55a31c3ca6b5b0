// The names by which esbuild's metafile and source maps know the modules of a bundle.

/** The entry point, a virtual file in the lesson's folder that only imports the others. */
export const ENTRY = '<imports>'

/** Modules that the `BundleApi` supplies are in this namespace, under their specifiers. */
export const HOSTED = 'hosted'

/** Whether it is the kit, or a part of it. */
export const isKit = (name: string): boolean => name.startsWith(`${HOSTED}:showwork`)

/** Whether it is a file on disk, and neither the entry point nor in a namespace. */
export const isSourceFile = (name: string): boolean => !name.endsWith(ENTRY) && !/^(?:\w\w+|\(disabled\)):/.test(name)

/** esbuild appends import attributes to a file's name: `data.json with { type: 'json' }`. */
export const withoutAttributes = (name: string): string => name.replace(/ with \{.*$/, '')
