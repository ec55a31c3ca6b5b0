export const importing = (names, id) => `import { ${names} } from './${id}.md'`

/** Builds, and returns the ids of the lessons that ran. */
export function ran(project, ...args) {
  const { stdout } = project.succeeds(['build', ...args])
  return [...stdout.matchAll(/^Ran lessons\/(\S+)\.md /gm)].map(([, id]) => id).sort()
}
