import { inspect } from 'node:util'

const mostOperands = 12
const longestCode = 60
const longestValue = 100

// With no custom inspection and no look behind a proxy, none of the lesson's code runs.
const briefly = { depth: 1, maxArrayLength: 6, maxStringLength: longestValue, customInspect: false, showProxy: true }

/** What `explainClaims` noted of a condition, as lines such as `acc = 0.922`. */
export function describeOperands(operands: unknown): string[] {
  const noted = Object.entries(operands ?? {}).flatMap(([key, value]) => {
    const [, rank, code] = /^(\d+):(.+)/.exec(key) ?? []
    return code && value !== operands && typeof value !== 'function' ? { rank: Number(rank), code, value } : []
  })
  const lines = noted
    .sort((a, b) => a.rank - b.rank)
    .map(({ code, value }) => `${cut(code, longestCode)} = ${cut(shown(value), longestValue)}`)
  return [...new Set(lines)].slice(0, mostOperands)
}

function shown(value: unknown): string {
  try {
    return inspect(value, { ...briefly, compact: true, breakLength: Infinity }).replace(/\n\s*/g, ' ')
  } catch {
    // A getter of its name or its tag threw.
    return `[${typeof value}]`
  }
}

function cut(text: string, longest: number): string {
  const characters = [...text]
  return characters.length > longest ? `${characters.slice(0, longest - 1).join('')}…` : text
}
