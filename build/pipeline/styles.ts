import path from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import type { Asset } from '../render/article.ts'
import { type Diagnostic, error, type Place } from '../shared/diagnostic.ts'
import { type Input, readInput } from '../shared/inputs.ts'
import { projectPath } from '../shared/paths.ts'
import { assetFolder } from '../theme/assets.ts'
import { refusePublishing } from './assets.ts'
import { placeOfKey } from './config/load.ts'
import type { Project } from './project.ts'

export interface Styles {
  css?: string
  /** The fonts and pictures that they use. */
  assets: Asset[]
  inputs: Input[]
  diagnostics: Diagnostic[]
}

const quoted = String.raw`"[^"\n]*"|'[^'\n]*'`
const url = String.raw`url\(\s*(?:${quoted}|(?:\\.|[^"'\s)\\])*)\s*\)`
/** Comments and strings are matched only so that nothing in them is taken for an address. */
const mention = new RegExp(String.raw`/\*.*?\*/|@import\s*(${url}|${quoted})([^;]*);?|(${url})|${quoted}`, 'gis')

/** The config's style sheets as one, with those that they import. */
export function readStyles(project: Project): Styles {
  const { root, config, configFile = '', fingerprints } = project
  const styles: Styles = { assets: [], inputs: [], diagnostics: [] }
  // A browser heeds these only above all other rules.
  const remoteImports: string[] = []

  function read(sheet: string, importers: string[]): string {
    const { input, bytes } = readInput(root, sheet)
    styles.inputs.push(input)
    const text = new TextDecoder().decode(bytes)
    return text.replace(mention, (whole, imported?: string, conditions: string = '', used?: string, at = 0) => {
      const [, name, suffix] = /^(?![a-z][\w+.-]*:|\/)([^?#]+)(.*)/is.exec(addressIn(imported ?? used ?? '')) ?? []
      if (!name && imported) remoteImports.push(`${whole.replace(/;?$/, ';')}\n`)
      if (!name) return imported ? '' : whole
      const source = path.posix.join(path.posix.dirname(sheet), unescapeUrl(name))
      const place: Place = { file: sheet, line: text.slice(0, at).split('\n').length }
      if (imported) return inlined(source, conditions.trim(), place, [...importers, sheet])
      // A package may be installed above the project.
      const copy = `custom/${source.replace(/^(?:\.\.\/)+/, '')}`
      styles.assets.push({ source, path: `${assetFolder}/${copy}`, place })
      return `url("${copy.split('/').map(encodeURIComponent).join('/')}${suffix}")`
    })
  }

  function inlined(sheet: string, conditions: string, place: Place, importers: string[]): string {
    styles.inputs.push(fingerprints.input('link', sheet))
    const refusal = refusePublishing(project, sheet, place)
    if (refusal) styles.diagnostics.push(refusal)
    if (refusal || importers.includes(sheet)) return ''
    return withConditions(read(sheet, importers), conditions)
  }

  const texts = [config.css ?? []].flat().map((sheet) => {
    if (fingerprints.of('exists', sheet) === 'file') return read(projectPath(root, path.resolve(root, sheet)), [])
    styles.inputs.push(fingerprints.input('content', sheet))
    const place = placeOfKey(root, configFile, 'css')
    styles.diagnostics.push(
      error('config', place, `There is no style sheet \`${sheet}\`.`, "Give its path from the project's folder."),
    )
    return ''
  })
  return { ...styles, css: remoteImports.join('') + texts.join('\n') || undefined }
}

function withConditions(css: string, conditions: string): string {
  const [, layer, name = '', supports, media] =
    /^(layer(?:\(([^)]*)\))?)?\s*(?:supports(\((?:[^()]|\([^()]*\))*\)))?\s*(.*)$/s.exec(conditions) ?? []
  const rules = [layer && `@layer ${name}`, supports && `@supports ${supports}`, media && `@media ${media}`]
  return rules.reduce<string>((inner, rule) => (rule ? `${rule} {\n${inner}\n}` : inner), css)
}

function addressIn(token: string): string {
  return token
    .replace(/\\(?=[ ()'"])/g, '')
    .replace(/^url\(\s*(.*?)\s*\)$/is, '$1')
    .replace(/^["']|["']$/g, '')
}
