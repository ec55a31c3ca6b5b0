// What can be numbered and referred to. The prefixes are Quarto's.

export const theoremKinds = ['theorem', 'lemma', 'corollary', 'proposition', 'definition', 'example'] as const
/** Blocks that are set like a theorem, and have no number. */
export const asideKinds = ['proof', 'remark'] as const

/** Each kind counts for itself, from 1 in every lesson. */
export type NumberedKind = (typeof theoremKinds)[number] | 'figure' | 'table' | 'equation' | 'exercise'

const kindsByPrefix: Record<string, NumberedKind | 'section'> = {
  fig: 'figure',
  tbl: 'table',
  eq: 'equation',
  sec: 'section',
  thm: 'theorem',
  lem: 'lemma',
  cor: 'corollary',
  prp: 'proposition',
  def: 'definition',
  exm: 'example',
  exr: 'exercise',
}

/** The source of a pattern for the start of a label. */
export const labelPrefix = `(?:${Object.keys(kindsByPrefix).join('|')})-`

export function kindOfLabel(label: string): NumberedKind | 'section' | undefined {
  const [prefix = '', rest] = label.split('-', 2)
  return rest !== undefined && Object.hasOwn(kindsByPrefix, prefix) ? kindsByPrefix[prefix] : undefined
}

/** Whether a cell could make what has this label. */
export function mayBeOutput(label: string): boolean {
  const kind = kindOfLabel(label)
  return kind === 'figure' || kind === 'table'
}

/** The label of a cell's figure or table. In Quarto the prefix is part of the name. */
export function outputLabel(kind: 'figure' | 'table', name: string): string {
  const prefix = kind === 'figure' ? 'fig-' : 'tbl-'
  return name.startsWith(prefix) ? name : prefix + name
}

/** Whether a block is set like a theorem, with a number or without. */
export function isStatement(name: string): boolean {
  return isTheorem(name) || (asideKinds as readonly string[]).includes(name)
}

export function isTheorem(name: string): name is (typeof theoremKinds)[number] {
  return (theoremKinds as readonly string[]).includes(name)
}
