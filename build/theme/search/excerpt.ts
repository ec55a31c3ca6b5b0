import { terms } from './terms.ts'

export interface Stretch {
  text: string
  matched: boolean
}

const lead = 40
const length = 150

/** A short part of `text` around the place where most of the `wanted` terms are. */
export function excerpt(text: string, wanted: string[]): Stretch[] {
  const words = terms(text)
  const hits = words.filter(({ term }) => wanted.includes(term))
  let focus = 0
  let best = 0
  hits.forEach(({ start }, i) => {
    const near = hits.slice(i, i + 20).filter(({ end }) => end <= start + length - lead)
    const variety = new Set(near.map(({ term }) => term)).size
    if (variety > best) [focus, best] = [start, variety]
  })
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
