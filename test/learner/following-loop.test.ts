import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { seededRng } from '../../build/executor/kit/rng.ts'
import { Following } from '../../build/learner/live/state/following.ts'
import { Turns } from '../../build/learner/live/state/turns.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

/** Whether a run of that length came to its end. */
const lasting = (milliseconds, signal) =>
  new Promise((resolve) => {
    if (milliseconds < Number.POSITIVE_INFINITY) setTimeout(resolve, milliseconds, true)
    signal.addEventListener('abort', () => resolve(false))
  })

/** A lesson whose run at each value takes `durationAt(value)`. */
function dragged(durationAt) {
  const turns = new Turns()
  const lesson = { value: 0, shown: [0], running: 0, mostRunning: 0, turns }
  lesson.run = async (milliseconds, signal) => {
    lesson.mostRunning = Math.max(lesson.mostRunning, ++lesson.running)
    const hasEnded = await lasting(milliseconds, signal)
    lesson.running--
    return hasEnded
  }
  const following = new Following(turns, {
    isBehind: () => lesson.shown.at(-1) !== lesson.value,
    isInstant: () => false,
    async step(signal) {
      const { value } = lesson
      if (await lesson.run(durationAt(value), signal)) lesson.shown.push(value)
    },
  })
  lesson.moveTo = (value) => {
    lesson.value = value
    return following.follow()
  }
  return lesson
}

test('whatever the pace and whichever buttons come between, one run is under way and the last value is shown', async () => {
  for (let seed = 1; seed <= 100; seed++) {
    const { random } = seededRng(seed, 0)
    const lesson = dragged((value) => (value < 30 && random() < 0.1 ? Number.POSITIVE_INFINITY : random() ** 4 * 5000))
    let caughtUp = null
    for (let value = 1; value <= 30; value++) {
      caughtUp = lesson.moveTo(value)
      if (random() < 0.1) lesson.turns.take((signal) => lesson.run(random() * 500, signal))
      await vi.advanceTimersByTimeAsync(random() ** 3 * 1000)
    }
    await vi.advanceTimersByTimeAsync(20_000)
    await caughtUp
    expect(lesson.mostRunning).toBe(1)
    expect(lesson.shown.at(-1)).toBe(30)
    expect(lesson.shown).toEqual(lesson.shown.toSorted((a, b) => a - b))
  }
})

test.each([5, 300, 1200])('a lesson of %i ms shows results all through a drag', async (duration) => {
  const lesson = dragged(() => duration)
  for (let value = 1; value <= 600; value++) {
    lesson.moveTo(value)
    await vi.advanceTimersByTimeAsync(10)
  }
  expect(lesson.shown.length).toBeGreaterThanOrEqual(6000 / Math.max(duration, 10) - 1)
})

test('an endless run is abandoned soon after it is outdated, and not before', async () => {
  const lesson = dragged((value) => (value === 2 ? Number.POSITIVE_INFINITY : 10))
  for (const value of [1, 2]) {
    lesson.moveTo(value)
    await vi.advanceTimersByTimeAsync(60_000)
  }
  expect(lesson.running).toBe(1)
  lesson.moveTo(3)
  await vi.advanceTimersByTimeAsync(20)
  expect(lesson.shown).toEqual([0, 1, 3])
})

test('a step that fails is told, and is tried again only at the next move', async () => {
  const durationAt = vi.fn().mockImplementationOnce(() => expect.fail('offline'))
  const lesson = dragged(durationAt.mockImplementation(() => 10))
  await expect(lesson.moveTo(1)).rejects.toThrow('offline')
  await vi.advanceTimersByTimeAsync(1000)
  expect(durationAt).toHaveBeenCalledOnce()
  lesson.moveTo(2)
  await vi.advanceTimersByTimeAsync(1000)
  expect(lesson.shown).toEqual([0, 2])
})
