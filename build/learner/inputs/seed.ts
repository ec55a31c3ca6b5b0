import type { Slider } from '../../executor/inputs.ts'
import { followExact } from './exact-field.ts'

/** No input can have this key. It is also the seed's name in the address, where an input is called `seed`. */
export const seedKey = 'random-seed'

/** The seed is checked as a slider's value is. 0 is the published one. */
export const seedControl: Slider = { kind: 'slider', initial: 0, min: 0, max: 100_000, step: 1 }

export const nextSeed = (seed: number): number => (seed % seedControl.max) + 1

export const seedField = (): HTMLInputElement | null => document.querySelector('.seed > .exact')

export function showSeed(seed: number): void {
  const field = seedField()
  const reading = field?.parentElement?.querySelector('.reading')
  // A number that is being typed is left alone while results come.
  if (!field || !reading || Number(reading.textContent) === seed) return
  reading.replaceChildren(...(seed ? [`${seed}`] : []))
  followExact(field, seed, seedControl)
}
