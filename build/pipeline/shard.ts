import { UsageError } from '../shared/command-error.ts'

/** One of `count` shares of a project's lessons, counted from 1. */
export interface Shard {
  index: number
  count: number
}

export function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? []
  if (index < 1 || index > count)
    throw new UsageError(`--shard takes I/N with I from 1 to N, such as 2/4, not "${text}".`)
  return { index, count }
}

/** Lessons are assigned round-robin, so that each course's heavy ones are spread. */
export function shareOf(files: string[], shard: Shard | undefined): string[] {
  return shard ? files.filter((_, position) => position % shard.count === shard.index - 1) : files
}
