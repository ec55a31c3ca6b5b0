import type { NotebookCell, NotebookOutput } from '../../ipynb.ts'

export function codeCell(source: string, outputs: NotebookOutput[], metadata: NotebookCell['metadata']): NotebookCell {
  return { cell_type: 'code', metadata, source: linesOf(source), outputs }
}

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}
