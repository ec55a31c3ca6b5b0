/** One of `count` shares of a project's lessons, counted from 1. */
export interface Shard {
  index: number
  count: number
}

/** Lessons are assigned round-robin, so that each course's heavy ones are spread. */
export function lessonsOfShard(files: string[], shard: Shard | undefined): string[] {
  return shard ? files.filter((_, position) => position % shard.count === shard.index - 1) : files
}
