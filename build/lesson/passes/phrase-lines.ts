import type { PhrasingContent } from 'mdast'

/** A paragraph's content, line by line. A break inside emphasis or a link does not count. */
export function splitLines(children: PhrasingContent[]): PhrasingContent[][] {
  const lines: PhrasingContent[][] = [[]]
  for (const node of children) {
    if (node.type === 'break') lines.push([])
    else if (node.type !== 'text') lines.at(-1)?.push(node)
    else {
      for (const [index, value] of node.value.split('\n').entries()) {
        if (index > 0) lines.push([])
        if (value) lines.at(-1)?.push({ type: 'text', value, data: { whole: node.position ?? node.data?.whole } })
      }
    }
  }
  return lines
}

export function joinLines(lines: PhrasingContent[][]): PhrasingContent[] {
  return lines.flatMap((line, index): PhrasingContent[] =>
    index > 0 ? [{ type: 'text', value: '\n' }, ...line] : line,
  )
}
