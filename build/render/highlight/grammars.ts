import type { StreamParser } from '@codemirror/language'
import type { Grammar } from './highlighter.ts'
import { scriptGrammar } from './script-grammar.ts'

/** By the names that fences give a language. */
const modes: Record<string, () => Promise<StreamParser<unknown>>> = {
  'python py python3 ipython3 pycon': async () => (await import('@codemirror/legacy-modes/mode/python')).python,
  'sh bash zsh shell console shellscript shell-session': async () =>
    (await import('@codemirror/legacy-modes/mode/shell')).shell,
  'powershell pwsh ps1': async () => (await import('@codemirror/legacy-modes/mode/powershell')).powerShell,
  'html vue svelte': async () => (await import('@codemirror/legacy-modes/mode/xml')).html,
  'xml svg': async () => (await import('@codemirror/legacy-modes/mode/xml')).xml,
  css: async () => (await import('@codemirror/legacy-modes/mode/css')).css,
  scss: async () => (await import('@codemirror/legacy-modes/mode/css')).sCSS,
  less: async () => (await import('@codemirror/legacy-modes/mode/css')).less,
  'yaml yml': async () => (await import('@codemirror/legacy-modes/mode/yaml')).yaml,
  toml: async () => (await import('@codemirror/legacy-modes/mode/toml')).toml,
  'ini properties env dotenv': async () => (await import('@codemirror/legacy-modes/mode/properties')).properties,
  'sql sqlite mysql postgresql postgres': async () => (await import('@codemirror/legacy-modes/mode/sql')).standardSQL,
  r: async () => (await import('@codemirror/legacy-modes/mode/r')).r,
  'julia jl': async () => (await import('@codemirror/legacy-modes/mode/julia')).julia,
  'matlab octave': async () => (await import('@codemirror/legacy-modes/mode/octave')).octave,
  'rust rs': async () => (await import('@codemirror/legacy-modes/mode/rust')).rust,
  'c h': async () => (await import('@codemirror/legacy-modes/mode/clike')).c,
  'cpp c++ cc hpp cxx': async () => (await import('@codemirror/legacy-modes/mode/clike')).cpp,
  'csharp cs c#': async () => (await import('@codemirror/legacy-modes/mode/clike')).csharp,
  java: async () => (await import('@codemirror/legacy-modes/mode/clike')).java,
  'kotlin kt': async () => (await import('@codemirror/legacy-modes/mode/clike')).kotlin,
  scala: async () => (await import('@codemirror/legacy-modes/mode/clike')).scala,
  dart: async () => (await import('@codemirror/legacy-modes/mode/clike')).dart,
  'go golang': async () => (await import('@codemirror/legacy-modes/mode/go')).go,
  swift: async () => (await import('@codemirror/legacy-modes/mode/swift')).swift,
  'ruby rb': async () => (await import('@codemirror/legacy-modes/mode/ruby')).ruby,
  lua: async () => (await import('@codemirror/legacy-modes/mode/lua')).lua,
  'haskell hs': async () => (await import('@codemirror/legacy-modes/mode/haskell')).haskell,
  'scheme racket lisp': async () => (await import('@codemirror/legacy-modes/mode/scheme')).scheme,
  'tex latex': async () => (await import('@codemirror/legacy-modes/mode/stex')).stex,
  'dockerfile docker': async () => (await import('@codemirror/legacy-modes/mode/dockerfile')).dockerFile,
  http: async () => (await import('@codemirror/legacy-modes/mode/http')).http,
  'diff patch': async () => (await import('@codemirror/legacy-modes/mode/diff')).diff,
  'json jsonc json5 jsonl': async () => (await import('@codemirror/legacy-modes/mode/javascript')).json,
}

const loaded = new Map<string, Grammar | undefined>()

/** Loads each language's grammar on first use. A language without one is shown plain. */
export async function grammarsFor(languages: string[]): Promise<ReadonlyMap<string, Grammar | undefined>> {
  for (const language of languages) if (!loaded.has(language)) loaded.set(language, await load(language))
  return loaded
}

async function load(language: string): Promise<Grammar | undefined> {
  if (/^(?:[cm]?ts|typescript)$/.test(language)) return scriptGrammar(false)
  if (/^(?:[cmo]?js|javascript|[jt]sx)$/.test(language)) return scriptGrammar(true)
  const mode = await Object.entries(modes).find(([names]) => names.split(' ').includes(language))?.[1]()
  return mode && (await import('./stream-grammar.ts')).streamGrammar(mode)
}
