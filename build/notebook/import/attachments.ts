import { unescape as unescapeUrl } from 'node:querystring'
import { objectIn, textIn } from './json.ts'
import type { AddPicture } from './pictures.ts'
import type { RestoredCell } from './restore.ts'
import { applyEdits, type Edit, joinSegments, type Segment } from './segments.ts'

/** Makes files of a cell's attachments, and points its prose at them. */
export function withAttachments(segments: Segment[], cell: RestoredCell, addPicture: AddPicture): Segment[] {
  // Those that `export` made of a lesson's pictures have their files already.
  const swaps = cell.parts.filter((part) => typeof part !== 'string')
  const restored = new Set(swaps.map(({ shown }) => /attachment:([\w.-]+)/.exec(shown)?.[1]))
  const urls = new Map<string, string>()
  for (const [name, bundle] of Object.entries(cell.attachments)) {
    const forms = Object.entries(objectIn(bundle))
    const [type, data] = forms.find(([each]) => each.startsWith('image/')) ?? forms[0] ?? []
    if (!type || restored.has(name)) continue
    const text = textIn(data)
    const isPlain = type === 'image/svg+xml' ? text.includes('<') : type.startsWith('text/') && /[^\w+/=\n]/.test(text)
    urls.set(name, addPicture(name, type, Buffer.from(text, isPlain ? 'utf8' : 'base64')))
  }

  const edits: Edit[] = []
  const source = joinSegments(segments)
  for (const { 0: scheme, index } of source.matchAll(/(?<=[(<"'=]|: )attachment:/g)) {
    const from = index + scheme.length
    // Jupyter leaves spaces and brackets in a name as they are, so each place where it could end is tried.
    const rest = source.slice(from, from + 1000)
    const ends = Array.from(rest.matchAll(/[\s)>"']|$/g), (end) => end.index).slice(0, 20)
    const urlUpTo = (end: number): string | undefined =>
      urls.get(rest.slice(0, end)) ?? urls.get(unescapeUrl(rest.slice(0, end)))
    const end = ends.findLast(urlUpTo)
    if (end !== undefined) edits.push({ from: index, to: from + end, text: urlUpTo(end) ?? '' })
  }
  return applyEdits(segments, edits)
}
