import type { Defaults } from '../../lesson/defaults.ts'

/** A unified plugin, a plugin with its options, or a preset. */
export type PluginEntry = ((...options: never[]) => unknown) | object

/** The default export of `showwork.config.ts`. */
export interface Config extends Partial<Defaults> {
  /** The site's name. */
  title?: string
  description?: string
  /** Where the site is published, for the sitemap and social tags. */
  url?: string
  /** The repository's web address, for edit links. */
  repo?: string
  /** Style sheets of your own, relative to the project. */
  css?: string | string[]
  /** The environment variables that cells may see. */
  env?: string[]
  /** With `false`, no solution is published, unless a lesson or its folder says otherwise. */
  solutions?: boolean
  remarkPlugins?: PluginEntry[]
  rehypePlugins?: PluginEntry[]
}

/** Gives a config its types. */
export function defineConfig(config: Config): Config {
  return config
}
