// A lesson's part in references: what they may lead to, and the labels that its own name.
import type { RootContent } from 'mdast'
import { kindOfLabel } from '../lesson/labels.ts'
import { placeOf } from '../lesson/places.ts'
import type { Joined, Target, UsedLabel } from './joined.ts'

type Given = Pick<Joined, 'lesson' | 'nodes' | 'numbered' | 'ids'>

export function targetsOf(
  { lesson, nodes, numbered, ids }: Given,
  titlesOf: (phrase: RootContent[]) => Pick<Target, 'title' | 'translations'>,
): Target[] | undefined {
  const sections = nodes.flatMap((node): Target | [] => {
    const label = node.type === 'heading' && node.data?.anchor?.normalize()
    if (!label || kindOfLabel(label) !== 'section') return []
    return {
      label,
      kind: 'section',
      id: ids.get(node) as string,
      ...titlesOf(node.children),
      isTitle: node === lesson.title || undefined,
    }
  })
  const others = [...numbered.values()].flatMap(({ label, id, ...rest }) => (label && id ? { label, id, ...rest } : []))
  return sections.length + others.length > 0 ? [...sections, ...others] : undefined
}

export function usedLabels({ lesson, nodes }: Given): UsedLabel[] | undefined {
  const used = nodes.flatMap((node) =>
    node.type === 'reference' ? node.labels.map((label) => ({ label, place: placeOf(lesson, node) })) : [],
  )
  return used.length > 0 ? used : undefined
}
