import { type Compiled, compile } from '../../executor/compile/compile.ts'
import type { Lower } from '../../executor/compile/javascript.ts'
import { RUNTIME } from '../../executor/compile/runtime.ts'
import type { SourceCell } from '../../executor/program.ts'
import { withQuoted } from '../../join/fill.ts'
import type { Joined } from '../../join/joined.ts'
import { pack } from '../../package/packing.ts'
import { fenced } from '../../shared/markdown.ts'
import { numberText, setNumber } from '../../shared/set-number.ts'
import type { Block, CarriedFiles, Description, Part } from '../description.ts'
import { findAll, parseTypeScript } from '../typescript.ts'
import { type Presenter, shownPart, textOf } from './ipynb/parts.ts'
import type { DisplayOptions } from './standalone/script.ts'
import { standaloneCode } from './standalone-code.ts'

export interface ScriptDocument extends Pick<Joined, 'values' | 'formats'> {
  lesson: Description
  /** The lesson's program. */
  cells: SourceCell[]
  /** esbuild's output for each cell that needed it when the lesson ran. */
  lowered: [code: string, result: ReturnType<Lower>][]
  carried: CarriedFiles
}

/** The text of an `.mjs` file: the prose and the cells, then all that they need. */
export function toScript(document: ScriptDocument): string {
  const { lesson, carried, formats } = document
  const presenter = { ...lesson.presentation, values: withQuoted(document.values, lesson.quoted) }
  const { pieces } = compileCells(document)
  const sections = lesson.blocks.flatMap((block) => {
    const piece = block.kind === 'code' ? pieces.cells[block.run ?? -1] : undefined
    const comment = commented(textFor(block, presenter))
    return [comment, piece && tidied(piece)].filter(Boolean).join('\n') || []
  })
  const showing: DisplayOptions = {
    silent: lesson.blocks.flatMap((block) => (block.kind === 'code' && !block.showsOutput ? (block.run ?? []) : [])),
    placed: lesson.blocks.flatMap((block) => (block.kind === 'figure' ? block.name : [])),
    formats: formats.map(({ key, spec }) => ({ key, spec })),
  }
  const { modules, ...files } = carried
  const drawing = lesson.draws && `${packed(standaloneCode('drawing'))}(require)`
  const embedded = [
    ['How results are shown.', 'showing', JSON.stringify(showing)],
    ['Their numbers and captions.', 'presentation', JSON.stringify(lesson.presentation)],
    ['The helpers and packages that the lesson imports.', 'modules', modules && asExpression(modules)],
    ['The files that it reads, in Base64.', 'carried', JSON.stringify({ ...files, quoted: lesson.quoted })],
    ['Observable Plot and the code that makes figures, compressed.', 'drawing', drawing],
  ].filter(([, , code]) => code)

  // It is valid both as a module and as CommonJS, so that it runs under any name.
  return `// A lesson exported by Showwork. Run it with \`node\`; it needs no other file and downloads nothing.
// It prints its outputs and values, and writes its figures as SVG files into the working folder.
'use strict'

async function ${RUNTIME}Lesson(${RUNTIME}) {
${[pieces.preamble.join('\n'), ...sections].join('\n\n').trimStart()}
}

// ${'='.repeat(100)}
// The lesson ends here. All below is the machinery that runs it.

import('node:module').then(({ createRequire }) => createRequire(process.cwd() + '/')).then((require) => ${standaloneCode('script')}(require).runScript({
lesson: ${RUNTIME}Lesson,
${embedded.map(([comment, name, code]) => `// ${comment}\n${name}: ${code},`).join('\n')}
}))
`
}

function compileCells({ cells, lowered, carried }: ScriptDocument): Compiled {
  const answers = new Map(lowered)
  const constant = hasConstantExports(carried)
  const compiled = compile(cells, {
    isConstant: (specifier) =>
      specifier === 'showwork' || specifier.startsWith('node:') || (constant && specifier.startsWith('.')),
    lower: (code) => answers.get(code) as ReturnType<Lower>,
  })
  if ('diagnostics' in compiled) throw new Error(compiled.diagnostics[0]?.message)
  return compiled
}

/** If so, imported names need no live bindings, and the script keeps them as they were typed. In doubt, it says no. */
function hasConstantExports({ files }: CarriedFiles): boolean {
  const helpers = Object.entries(files).filter(([file]) => /\.[cm]?[jt]sx?$/.test(file))
  return helpers.every(([, data]) => {
    const code = Buffer.from(data, 'base64').toString()
    return !/\bexport\s+(?:let|var)\b/.test(code) && !(/\bexport\s*\{/.test(code) && /\b(?:let|var)\s/.test(code))
  })
}

function textFor(block: Block, presenter: Presenter): string {
  function shown(part: Part): string | undefined {
    if (typeof part === 'string') return part
    if (!('key' in part)) return part.plain ?? part.typed
    const { text = '', isNumber, role } = shownPart(part, presenter) ?? {}
    return (part.label ? `${plain(part.label)}: ` : '') + (isNumber && role ? numberText(setNumber(text, role)) : text)
  }
  const plain = (parts: Part[]): string => parts.map(shown).join('')
  if (block.kind === 'figure') return `(The figure "${block.name}" belongs here.)`
  if (block.kind !== 'code') return plain(block.parts)
  if (block.role) return block.role === 'starter' ? fenced('ts starter', textOf(block.code, 'typed')) : ''
  const caption = /^[/ |]*caption\s*:\s*(.*)/m.exec(plain(block.head))?.[1]
  return [caption, block.showsCode ? '' : 'The lesson hides this code.'].filter(Boolean).join('\n')
}

function commented(text: string): string {
  const lines = text ? text.split(/[\n\r\u2028\u2029]/) : []
  return lines.map((line) => `// ${line}`.trimEnd()).join('\n')
}

/** Closes the gaps that erased types leave, though not inside a template literal. */
function tidied(piece: string): string {
  const templates = findAll(parseTypeScript(piece), 'TemplateString')
  let next = 0
  const closed = piece.replace(/[ \t]*\n(?:[ \t]*\n)+/g, (gap, at: number) => {
    while ((templates[next]?.to ?? at + 1) <= at) next++
    return (templates[next]?.from ?? at) < at ? gap : '\n\n'
  })
  // The compiler's own statements, before and after the cell, get a line each.
  return closed
    .replace(/\n+;(await \S+)$/, '\n$1')
    .replace(/^(.*)\n+/, (_, opening: string) => `${opening.replace(/;(?=.)/g, ';\n')}\n`)
}

/** An expression that unpacks and evaluates another. */
function packed(code: string): string {
  return `require('node:vm').runInThisContext(require('node:zlib').gunzipSync(Buffer.from('${pack(code)}', 'base64')).toString())`
}

/** The script is strict throughout, which would break a CommonJS package that needs sloppy mode. */
function asExpression(bundle: string): string {
  return /^[^{]*\{"use strict";/.test(bundle)
    ? bundle
    : `require('node:vm').runInThisContext(${JSON.stringify(bundle)})`
}
