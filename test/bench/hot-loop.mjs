// A loop over top-level variables, in cells and as a plain module. Both time the loop alone.
import { execFileSync } from 'node:child_process'
import { cell, lesson } from '../support/markdown.mjs'
import { folderWith, median } from './support.mjs'

const setUp = 'const size = 1000; const weights = new Float64Array(size).fill(0.5); let total = 0; let i = 0'
const helper = 'function weigh(at) { return weights[at % size] }'
const loop =
  'const start = performance.now(); for (i = 0; i < 2e8; i++) total += weigh(i); const took = performance.now() - start'
const inCells = (...cells) => lesson(...cells.map((code) => cell(code)), cell("record('took', took)"))

const folder = folderWith({
  'plain.mjs': [setUp, helper, loop, 'console.log(took)'].join('\n'),
  'lessons/once.md': inCells(setUp, helper, loop),
  'lessons/again.md': inCells('const total = 1; let i', setUp, helper, loop),
})
const runs = Array.from({ length: 7 }, () => {
  folder.showwork('build', '--jobs', '1')
  const took = (name) => Number(folder.read(`snapshots/${name}.yaml`).match(/took: "(.*)"/)[1])
  return [Number(execFileSync(process.execPath, [folder.at('plain.mjs')])), took('once'), took('again')]
})
const [plain, once, again] = [0, 1, 2].map((column) => median(runs.map((run) => run[column])))
console.log(`A plain module: ${plain.toFixed(0)} ms`)
console.log(
  `Cells: ${(once / plain).toFixed(2)} times that; with its variables declared twice: ${(again / plain).toFixed(2)} times`,
)
