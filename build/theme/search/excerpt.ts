import { type Term, terms } from './terms.ts'

export interface Stretch {
  text: string
  matched: boolean
}

const lead = 40
const length = 150

/** The first of `hits` that has the most different ones close after it. */
export function densest(hits: Term[]): Term | undefined {
  let focus: Term | undefined
  let best = 0
  hits.forEach((hit, i) => {
    const near = hits.slice(i, i + 20).filter(({ end }) => end <= hit.start + length - lead)
    const variety = new Set([hit, ...near].map(({ term }) => term)).size
    if (variety > best) [focus, best] = [hit, variety]
  })
  return focus
}

/** A short part of `text` around the place where most of the `wanted` terms are. */
export function excerpt(text: string, wanted: string[]): Stretch[] {
  const words = terms(text)
  const hits = words.filter(({ term }) => wanted.includes(term))
  const focus = densest(hits)?.start ?? 0
  const from = focus > lead ? (words.find(({ start }) => start >= focus - lead)?.start ?? 0) : 0
  const to = words.find(({ start }) => start >= from + length)?.start ?? text.length
  const stretches: Stretch[] = [{ text: from > 0 ? '…' : '', matched: false }]
  let done = from
  for (const { start, end } of hits) {
    if (start < from || end > to || end <= done) continue
    stretches.push({ text: text.slice(done, start), matched: false })
    stretches.push({ text: text.slice(Math.max(done, start), end), matched: true })
    done = end
  }
  stretches.push({ text: text.slice(done, to) + (to < text.length ? '…' : ''), matched: false })
  return stretches.filter((stretch) => stretch.text)
}
