import { getHeapSpaceStatistics } from 'node:v8'
import { expect, test } from 'vitest'
import { holdsOver } from '../../../build/executor/node/runner/watchdog.ts'

test("V8's young generation does not count as memory that a lesson left", () => {
  // Objects that survive a few collections make it grow.
  const survivors = []
  for (let count = 0; count < 5e6; count++) survivors[count % 2e5] = { count }
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space').physical_space_size
  const [resident, half] = [process.memoryUsage.rss() / 2 ** 20, young / 2 ** 21]
  expect(half).toBeGreaterThan(4)
  expect([holdsOver(resident - half), holdsOver(resident - 3 * half)]).toEqual([false, true])
})
