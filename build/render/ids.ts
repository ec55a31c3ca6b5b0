/** Hands out the ids of one page, each once. */
export class Ids {
  /** With the number last tried after each. */
  readonly #taken = new Map<string, number>()

  has(id: string): boolean {
    return this.#taken.has(id)
  }

  /** `wanted` if it is free, else with the first free number after it, as GitHub does. */
  claim(wanted: string): string {
    const base = wanted.normalize()
    let id = base
    while (this.#taken.has(id)) {
      const count = (this.#taken.get(base) ?? 0) + 1
      this.#taken.set(base, count)
      id = `${base}-${count}`
    }
    this.#taken.set(id, 0)
    return id
  }

  all(): string[] {
    return [...this.#taken.keys()]
  }
}
