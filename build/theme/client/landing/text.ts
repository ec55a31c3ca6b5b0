/** Text that is gathered from nodes of the page, so that a stretch of it can be found there again. */
export class PageText {
  text = ''
  readonly #pieces: { node: Node; start: number }[] = []

  /** `text` is for an element that stands for words, as a picture does. */
  add(node: Node, text = node.textContent ?? ''): void {
    this.#pieces.push({ node, start: this.text.length })
    this.text += text
  }

  nodeAt(offset: number): Node {
    return this.#pieceAt(offset).node
  }

  range(start: number, end: number): Range {
    const [first, last] = [this.#pieceAt(start), this.#pieceAt(end - 1)]
    const range = new Range()
    range.selectNode(first.node)
    if (first.node instanceof Text) range.setStart(first.node, start - first.start)
    if (last.node instanceof Text) range.setEnd(last.node, Math.min(end - last.start, last.node.length))
    return range
  }

  #pieceAt(offset: number): { node: Node; start: number } {
    let [low, high] = [0, this.#pieces.length - 1]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if ((this.#pieces[middle]?.start ?? 0) <= offset) low = middle
      else high = middle - 1
    }
    return this.#pieces[low] as { node: Node; start: number }
  }
}
