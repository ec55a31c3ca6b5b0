import type { Styles } from '../pipeline/linking/styles.ts'
import type { Project } from '../pipeline/project.ts'

/**
 * An open page never asks twice for a picture or font at one address. So here the author's CSS gives each address the
 * digest of its file.
 */
export function withVersionedUrls(styles: Styles, { fingerprints }: Project): Styles {
  const versions = styles.assets.map(({ source }) => fingerprints.of('content', source))
  const byUrl = new Map(styles.assets.map(({ path }, at) => [urlOf(path), versions[at]]))
  const css = styles.css?.replace(/(?<=["(])custom\/(?:[^"?#()\\]|\\.|\([^"?#()]*\))+/g, (url) =>
    byUrl.has(url) ? `${url}?${byUrl.get(url)}` : url,
  )
  return { ...styles, css }
}

/** As the style sheet has it, which lies in the path's first folder. */
const urlOf = (path: string): string => path.split('/').slice(1).map(encodeURIComponent).join('/')
