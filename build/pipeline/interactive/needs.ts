import path from 'node:path'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import type { Need, Position, Run } from '../../executor/program.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import { placeInCell } from '../../lesson/places.ts'
import type { Place } from '../../shared/diagnostic.ts'
import { escapeRegExp } from '../../shared/escape-regexp.ts'
import { programsOf } from '../running/programs.ts'

export interface PlacedNeed extends Need {
  place: Place
}

/** What all of a lesson's runs asked for, each once, with the line that asked. */
export function placedNeeds(lesson: Lesson, runs: Run[]): PlacedNeed[] {
  const needs = new Map<string, PlacedNeed>()
  for (const [index, { cells }] of programsOf(lesson).entries()) {
    for (const need of runs[index]?.needs ?? []) {
      const key = `${need.kind} ${need.name}`
      if (needs.get(key)?.cell !== undefined) continue
      const user = cells[need.cell ?? -1]
      const mention = need.kind === 'data' || need.kind === 'beyondLink' ? path.basename(need.name) : quoted(need.name)
      const place = placeInCells(lesson, user ? [user, ...cells] : cells, mention) ?? user?.fence
      needs.set(key, { ...need, place: place ?? { file: lesson.file } })
    }
  }
  return [...needs.values()]
}

export function quoted(specifier: string): RegExp {
  return new RegExp(`['"\`]${escapeRegExp(specifier)}['"\`]`)
}

export function placeInCells(lesson: Lesson, cells: Cell[], mention: string | RegExp): Place | undefined {
  for (const cell of cells) {
    const found = find(cell.code, mention)
    if (found) return { ...placeInCell(lesson, cell, found.line, found.column), length: found.length }
  }
  return undefined
}

/** The first mention on a line that is not a comment. */
export function find(text: string, mention: string | RegExp): (Position & { length: number }) | undefined {
  const pattern = typeof mention === 'string' ? new RegExp(escapeRegExp(mention)) : mention
  for (const [index, line] of text.split('\n').entries()) {
    const match = /^\s*(?:\/[/*]|\*)/.test(line) ? null : pattern.exec(line)
    if (match) return { line: index + 1, column: match.index + 1, length: match[0].length }
  }
  return undefined
}

/** The lesson's import that leads to one of a bundle's `sources`, directly or through other files. */
export function importOf(file: string, { sources, entries }: Bundled, needs: PlacedNeed[]): Place | undefined {
  const importers = new Set([file])
  for (const imported of importers) {
    for (const [name, { imports }] of Object.entries(sources)) {
      if (imports.some((each) => each.path === imported)) importers.add(name)
    }
    const need = needs.find(({ kind, name }) => kind === 'import' && entries[name] === imported)
    if (need) return need.place
  }
  return undefined
}
