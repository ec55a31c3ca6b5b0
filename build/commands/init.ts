import fs from 'node:fs'
import path from 'node:path'

const lesson = `# Compound growth

After {{years}} years, a hundred has grown to {{final}}.

\`\`\`ts
const years = record('years', 30)
const balances = Array.from({ length: years + 1 }, (_, year) => ({ year, balance: 100 * 1.05 ** year }))
record('final', balances[years].balance, ',.0f')
figure('line', { marks: [Plot.lineY(balances, { x: 'year', y: 'balance' })] }, { alt: 'The balance curves upward.' })
figure('bars', { marks: [Plot.barY(balances, { x: 'year', y: 'balance' })] }, { alt: 'The bars grow.' })
\`\`\`
`

export function initCommand(folder = '.'): number {
  fs.mkdirSync(path.join(folder, 'lessons'), { recursive: true })
  fs.writeFileSync(path.join(folder, 'lessons/growth.md'), lesson, { flag: 'wx' })
  return 0
}
