import type { Joined } from '../join/joined.ts'
import { isPractice } from '../join/practice.ts'
import { asksForNumber } from '../lesson/homework/number-line.ts'
import type { Feature } from './article.ts'

export function practiceFeatures({ nodes, cells }: Joined): Feature[] {
  const blocks = nodes.filter(isPractice)
  const coded = new Set(cells.flatMap(({ exercise }) => exercise?.index ?? []))
  const features = new Set<Feature>(blocks.map(({ name }) => name))
  if (blocks.some(({ name, index }) => name === 'exercise' && !coded.has(index as number))) features.add('task')
  if (blocks.some(asksForNumber)) features.add('numberQuiz')
  return [...features]
}
