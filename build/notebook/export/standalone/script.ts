import fs from 'node:fs'
import path from 'node:path'
import { format } from 'node:util'
import { Execution, type Main } from '../../../executor/execution.ts'
import type { FigureOutput, Output } from '../../../executor/recording.ts'
import { type Values, valuesOf, valueText, withQuoted } from '../../../join/fill.ts'
import type { Presentation } from '../../description.ts'
import { figureFile, tableText, valueLine } from '../ipynb/outputs.ts'
import { type Embedded, exportHost } from './host.ts'

/** What the lesson's prose and options say about its results. */
export interface DisplayOptions {
  /** The cells whose output is hidden. */
  silent: number[]
  /** The figures that are shown even so. */
  placed: string[]
  /** Further formats that the prose asks for. */
  formats: { key: string; spec: string }[]
}

export interface Script extends Embedded {
  lesson: Main
  showing: DisplayOptions
  presentation: Presentation
}

/** Runs an exported lesson, and ends the process. */
export async function runScript({ lesson, showing, presentation, ...embedded }: Script): Promise<void> {
  const start = process.cwd()
  const values: Values = withQuoted(new Map(), embedded.carried.quoted)
  const presenter = { ...presentation, values }
  const print = (text: string): void => void process.stdout.write(text)
  const fileOf = ({ name }: FigureOutput): string =>
    `${path.basename(embedded.carried.file).replace(/\.md$/i, '')}.${name}.svg`
  const figures: FigureOutput[] = []
  const save = (figure: FigureOutput): void =>
    fs.writeFileSync(path.join(start, fileOf(figure)), figureFile(figure, presenter))

  function output(cell: number, shown: Output): void {
    if (showing.silent.includes(cell) && !(shown.kind === 'figure' && showing.placed.includes(shown.name))) return
    if (shown.kind === 'figure') {
      figures.push(shown)
      save(shown)
      print(`Wrote ${fileOf(shown)}\n`)
    } else if (shown.kind === 'table') print(tableText(shown, presenter))
    else print(shown.kind === 'error' ? `${shown.text}\n` : shown.text)
  }

  function cellEnded(cell: number): void {
    const result = execution.recording.cells.slice(cell, cell + 1)
    for (const [key, value] of valuesOf({ cells: result })) {
      values.set(key, value)
      print(valueLine(value))
    }
  }

  function printError(message: string, fails: boolean): void {
    process.stderr.write(`${message}\n`)
    if (fails) process.exitCode = 1
  }

  const execution: Execution = new Execution({
    ...exportHost(embedded, () => execution.kit),
    output,
    cellEnded,
    reported: ({ message, severity }) => printError(message, severity === 'error'),
  })
  Object.assign(console, execution.console)
  Math.random = () => execution.random()
  // EPIPE, when a pipe's reader such as `head` has exited.
  process.stdout.on('error', () => {})
  try {
    await lesson(execution.runtime)
    for (const { key, spec } of showing.formats) {
      const text = valueText({ key, spec }, values)
      if (text !== undefined) print(valueLine({ key: `${key}:${spec}`, text }))
    }
    // An alt text may show a value that was recorded after its figure.
    figures.forEach(save)
  } catch (thrown) {
    // Left to Node, it would quote a line of the bundled code, however long.
    printError(format(thrown), true)
  }
  process.stdout.write('', () => process.stderr.write('', () => process.exit()))
}
