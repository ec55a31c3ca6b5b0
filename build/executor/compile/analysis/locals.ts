/** The names of a cell's inner scopes, which shadow the lesson's. `Node` is any parser's. */
export class Locals<Node> {
  readonly #names = new Map<Node, Set<string>>()

  declare(scope: Node, name: string): void {
    this.#names.set(scope, (this.#names.get(scope) ?? new Set<string>()).add(name))
  }

  /** Ask once the whole cell has been walked, since a declaration may follow its use. */
  shadows(name: string, ancestors: Node[]): boolean {
    return ancestors.some((scope) => this.#names.get(scope)?.has(name))
  }
}
