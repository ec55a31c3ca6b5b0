import { type AnyNode, getLineInfo, parse } from 'acorn'
import { full } from 'acorn-walk'
import type { Position } from '../../program.ts'

export interface Loop {
  start: Position
  end: Position
  /** The part of its head that runs only once, which may be empty. */
  setUp: [start: Position, end: Position]
}

type LoopNode = Extract<AnyNode, { type: `${'For' | 'While' | 'DoWhile'}${string}` }>

export const isLoop = (node: AnyNode): node is LoopNode => /^(?:For|While|DoWhile)/.test(node.type)

/** Parses a script, and gives a function that finds the loops around a position in its own function, innermost first. */
export function loopsAround(script: string): (position: Position) => Loop[] {
  const tree = parse(script, { ecmaVersion: 'latest', locations: true })
  const loops: AnyNode[] = []
  const functions: AnyNode[] = []
  full(tree, (node) => {
    if (isLoop(node)) loops.push(node)
    else if (node.type.includes('Function')) functions.push(node)
  })
  const positionAt = (offset: number): Position => {
    const { line, column } = getLineInfo(script, offset)
    return { line, column: column + 1 }
  }
  function describe(loop: AnyNode): Loop {
    const setUp = loop.type === 'ForStatement' ? loop.init : 'right' in loop ? loop.right : undefined
    const [start, end] = [positionAt(loop.start), positionAt(loop.end)]
    return { start, end, setUp: setUp ? [positionAt(setUp.start), positionAt(setUp.end)] : [start, start] }
  }
  return ({ line, column }) => {
    const isAround = ({ loc }: AnyNode): boolean =>
      loc != null &&
      (loc.start.line - line || loc.start.column + 1 - column) <= 0 &&
      (loc.end.line - line || loc.end.column + 1 - column) > 0
    const from = functions.find(isAround)?.start ?? 0
    return loops.filter((loop) => loop.start >= from && isAround(loop)).map(describe)
  }
}
