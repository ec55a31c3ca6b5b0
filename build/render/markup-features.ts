import type { Feature } from './article.ts'

const signs: [Feature, RegExp][] = [
  ['figure', /<figure|--series-/i],
  ['picture', /<img\b|(?<!data-figure="[^"]*">)<svg\b/i],
  ['codeNotes', /class="(?:code-marker|code-notes|comparison)\b/],
  ['resultMarks', /<(?:div|dl|figure) [^<>]*data-numbers\b/],
]

/** These are read from the finished HTML, since raw HTML and plugins make them too. */
export function markupFeatures(html: string): Feature[] {
  return signs.flatMap(([feature, sign]) => (sign.test(html) ? feature : []))
}
