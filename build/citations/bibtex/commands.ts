// The TeX commands that are expanded before the library reads a field: those of a `@preamble`, and those that it lacks.
import { argumentsAt, matchBraces } from './braces.ts'

export type Commands = Map<string, { count: number; body: string }>

const builtIn = String.raw`
  \def\TeX{TeX} \def\LaTeX{LaTeX} \def\LaTeXe{LaTeX2ε} \def\BibTeX{BibTeX} \def\textquotesingle{'} \def\slash{/}
  \def\textsl{\textit} \def\itshape{\it} \def\slshape{\it} \def\bfseries{\bf} \def\scshape{\sc} \def\ttfamily{\tt}
  \def\protect{} \def\xspace{ } \def\newblock{} \def\allowbreak{} \def\nobreak{} \def\unskip{} \def\sf{} \def\upshape{}
  \def\normalfont{} \def\small{} \def\footnotesize{} \def\hyphen{-} \def\path{\url} \def\nolinkurl{\url}
  \def\noopsort#1{} \def\SortNoop#1{} \def\noop#1{} \def\natexlab#1{} \def\t#1{#1}
  \def\ensuremath#1{\(#1\)} \def\doi#1{\url{https://doi.org/#1}}`

const definition =
  /\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|g?def)\*?\s*\{?\\([a-z]+)\}?\s*(?:\[(\d)\]|((?:#\d)*))/gi
/** A preamble defines these for documents that lack a package, and what we do with them is better. */
const kept = new Set(['url', 'href', 'doi', 'path', 'TeX', 'LaTeX', 'BibTeX'])
/** A command may be defined by itself. */
const mostRounds = 8
const longestExpanded = 200_000

export function commandsOf(preamble: string): Commands {
  const own = [...definitionsIn(preamble.replace(/\s+/g, ' '))].filter(([name]) => !kept.has(name))
  return new Map([...definitionsIn(builtIn), ...own])
}

function* definitionsIn(tex: string): Generator<[string, { count: number; body: string }]> {
  const closers = matchBraces(tex)
  for (const { 0: head, 1: name = '', 2: count, 3: parameters = '', index } of tex.matchAll(definition)) {
    const [body] = argumentsAt(tex, index + head.length, 1, closers).values
    // What branches or draws, as some accents do, is left to the library's tables.
    if (body !== undefined && !/\\(?:if|setbox|accent)/.test(body))
      yield [name, { count: Number(count ?? parameters.length / 2), body }]
  }
}

export function expand(tex: string, commands: Commands, round = 1): string {
  if (round > mostRounds || !tex.includes('\\')) return tex
  const closers = matchBraces(tex)
  let [expanded, done] = ['', 0]
  for (const { 0: typed, 1: name = '', index } of tex.matchAll(/\\(?:([a-z]+) ?|.)/gi)) {
    const command = commands.get(name)
    if (!command || index < done || expanded.length > longestExpanded) continue
    const { values, end } = argumentsAt(tex, index + typed.length, command.count, closers)
    const body = command.body.replace(/#(\d)/g, (_, place) => values[place - 1] ?? '')
    // The space keeps a command's name apart from the letters after it, and TeX drops it.
    expanded += tex.slice(done, index) + body + (/\\[a-z]+$/i.test(body) ? ' ' : '')
    done = end
  }
  return done > 0 ? expand(expanded + tex.slice(done), commands, round + 1) : tex
}
